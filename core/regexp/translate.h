/* Spells a pattern of Go's for PCRE2. A pure function. */
#ifndef CT_REGEXP_TRANSLATE_H
#define CT_REGEXP_TRANSLATE_H

#include "base/arena.h"

typedef struct ct_translated {
    ct_str source;      /* empty if the pattern is wrong, or the engines may disagree on any text */
    bool needs_latin1;  /* beyond it, cases and categories depend on the release of Unicode */
    bool repeats_empty; /* it repeats what may be empty, and the engines end such a match apart */
} ct_translated;

/* The result is tried only at the offset where a search starts, and skips text by itself. */
ct_translated ct_regexp_translate(ct_arena *arena, ct_str pattern);

#endif
