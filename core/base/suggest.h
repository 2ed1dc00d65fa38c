/* Looks a typed word up in a list, and suggests what a mistyped one was meant to be. */
#ifndef CT_BASE_SUGGEST_H
#define CT_BASE_SUGGEST_H

#include "base/arena.h"

/* Set `typed`, then offer each candidate; `best` is the nearest so far, or NULL. */
typedef struct ct_suggestion {
    const char *typed, *best;
    size_t distance;
} ct_suggestion;

void ct_suggestion_offer(ct_suggestion *suggestion, const char *candidate);
/* "; did you mean `PREFIXbest`?", or nothing if no candidate was near. */
const char *ct_suggestion_hint(const ct_suggestion *suggestion, ct_arena *arena,
                               const char *prefix);
/* The same for a list that ends with NULL; if none is near, it names them all. */
const char *ct_suggestion_among(ct_arena *arena, const char *typed, const char *const *candidates);
/* The index of `word` in a list that ends with NULL, or -1. */
int ct_word_index(const char *word, const char *const *words);

#endif
