/* Numbers and names as people read and type them. Results live in the arena given. */
#ifndef CT_BASE_WORDS_H
#define CT_BASE_WORDS_H

#include "base/buf.h"

const char *ct_show_number(ct_arena *arena, int64_t value); /* "485,005" */
const char *ct_show_bytes(ct_arena *arena, int64_t value);  /* "12.4 MiB" */
/* "1 CRD", "2,065 CRDs": `noun` takes an s. */
const char *ct_show_count(ct_arena *arena, int64_t value, const char *noun);
int64_t ct_percent(int64_t part, int64_t whole); /* rounded; 0 of nothing */
/* One word of a POSIX shell command. */
const char *ct_shell_quote(ct_arena *arena, ct_str word);
/* Adds text for a terminal or a CI log: control characters, bytes that are not UTF-8 and a
 * runner's "##[" are spelled out, so that the text stays on its line and commands nothing. */
void ct_buf_add_printable(ct_buf *buf, ct_str text);

bool ct_parse_count(const char *text, int64_t *value);
bool ct_parse_bytes(const char *text, int64_t *value);  /* 262144, 256Ki, 1.5MiB, 2GB */
bool ct_parse_percent(const char *text, double *value); /* "2.5%", from 0 to 100 */

/* Finds what a mistyped word was meant to be: offer it each candidate. */
typedef struct ct_suggestion {
    const char *typed, *best;
    size_t distance;
} ct_suggestion;

void ct_suggestion_offer(ct_suggestion *guess, const char *candidate);
/* "; did you mean `PREFIXbest`?", or nothing if no candidate was near. */
const char *ct_suggestion_hint(const ct_suggestion *guess, ct_arena *arena, const char *prefix);
/* The same for a list that ends with NULL; if none is near, it names them all. */
const char *ct_suggestion_among(ct_arena *arena, const char *typed, const char *const *candidates);
/* The index of `word` in a list that ends with NULL, or -1. */
int ct_word_index(const char *word, const char *const *words);

#endif
