/* What `fit` may give up of one CRD, in the order in which it does. */
#ifndef CT_REWRITE_CANDIDATES_H
#define CT_REWRITE_CANDIDATES_H

#include "rewrite/plan.h"

/* Edits that are applied or kept as one: the same edit in each of several equal schemas. */
typedef struct ct_candidate {
    uint64_t priority; /* the lowest goes first; comparable between CRDs */
    int64_t bytes;     /* of JSON that each edit saves, once the candidates before it are applied */
    int64_t heap_bytes; /* the same for all of its edits together, of API server memory */
    ct_edits edits;
} ct_candidate;

typedef CT_VEC(ct_candidate) ct_candidates;

/* The removal of each piece of documentation, and before it any shorter text that a rule has for
 * it. `hints` are the rules' edits, whose ranks count. The result is in the tree's arena. */
ct_candidates ct_fit_candidates(ct_tree *tree, const ct_crd *crd, ct_edits hints);

#endif
