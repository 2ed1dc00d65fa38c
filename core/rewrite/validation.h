/* The validation that `fit` may give up of one CRD once its documentation is gone, in order. */
#ifndef CT_REWRITE_VALIDATION_H
#define CT_REWRITE_VALIDATION_H

#include "rewrite/candidates.h"
#include "rewrite/loosenable.h"

enum { CT_ALLOW_STUB = 1, CT_ALLOW_LOOSEN = 2 };

/* A field comes after all those within it. `hints` are the rules' edits, whose ranks count. The
 * candidates have no `bytes`, and are in the tree's arena. */
ct_candidates ct_validation_candidates(ct_tree *tree, const ct_crd *crd, unsigned allowed,
                                       ct_protected protect, ct_edits hints);

#endif
