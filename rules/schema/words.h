/* Strings, and sets of them that stay quick however long a CRD's lists are. */
#ifndef CT_SCHEMA_WORDS_H
#define CT_SCHEMA_WORDS_H

#include "check.h"

#define CT_CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

bool ct_word_among(ct_str word, const char *const *choices);
/* The offset of the first byte that is one of `bytes`; the length if there is none. */
size_t ct_word_find(ct_str word, const char *bytes);
/* Takes from `rest` what stands before the first `separator`, and the separator too. */
ct_str ct_word_cut(ct_str *rest, const char *separator);

typedef struct ct_word {
    ct_str text;
    size_t index;
} ct_word;

enum { CT_FEW_WORDS = 16 };

/* It may point into itself: do not copy it. */
typedef struct ct_words {
    ct_word *sorted;
    size_t count;
    ct_word few[CT_FEW_WORDS];
} ct_words;

/* The strings of `list` or, given a `key`, those that its maps have under it. */
void ct_words_read(const ct_check *c, const ct_node *list, const char *key, ct_words *words);
bool ct_words_have(const ct_words *words, ct_str word);
/* A problem for each string of `list`, read as above, that repeats an earlier one. */
void ct_words_check_unique(ct_check *c, const ct_node *list, const char *key);

#endif
