/* The versions and the validation that `fit` may give up of one CRD once its documentation is gone,
 * in order. */
#ifndef CT_REWRITE_VALIDATION_H
#define CT_REWRITE_VALIDATION_H

#include "rewrite/candidates.h"
#include "rewrite/loosenable.h"

enum {
    CT_ALLOW_STUB = 1,
    CT_ALLOW_LOOSEN = 2,
    CT_ALLOW_UNUSED_VERSIONS = 4,
    CT_ALLOW_GROWTH = 8 /* for a budget of memory: an edit may add bytes, if it saves heap */
};

/* The candidates that add bytes come after all others, and help with no limit of size. */
#define CT_PRIORITY_OF_GROWTH (UINT64_C(1) << 63)

/* A field comes after all those within it. `hints` are the rules' edits, whose ranks count. The
 * candidates' `bytes` are estimates, and they are in the tree's arena. */
ct_candidates ct_validation_candidates(ct_tree *tree, const ct_crd *crd, unsigned allowed,
                                       ct_protected protect, ct_edits hints);

#endif
