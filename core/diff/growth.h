/* Finds the few fields and versions that explain most of a CRD's change in size. */
#ifndef CT_DIFF_GROWTH_H
#define CT_DIFF_GROWTH_H

#include "compare/difference.h"

typedef struct ct_growth_cause {
    const char *version; /* of a version that has come or gone whole; otherwise NULL */
    const char *field;   /* or else a field, in all versions together */
    int64_t bytes;       /* of compact JSON; below 0 if it has shrunk */
} ct_growth_cause;

typedef CT_VEC(ct_growth_cause) ct_growth_causes;

/* The greatest first, and all in the direction of the whole. `found` is from a comparison in every
 * detail; the result is in `keep`. */
ct_growth_causes ct_growth_explain(ct_arena *keep, ct_arena *scratch, ct_differences found);

#endif
