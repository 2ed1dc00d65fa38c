/* The loosenings of a plan: each becomes the removals and additions that it is made of, so that its
 * diff is small and other edits can be made inside what it leaves. */
#ifndef CT_REWRITE_LOOSENINGS_H
#define CT_REWRITE_LOOSENINGS_H

#include "lint/linter.h"
#include "rewrite/marks.h"

/* Replaces each edit that has a `loosened` schema, but for those that lie within another. Gives why
 * one cannot be made, and that edit in `*refused`; or NULL. */
const char *ct_loosenings_expand(ct_tree *tree, const ct_crd *crd, ct_edits *edits,
                                 const ct_edit **refused);
/* Why the edits of the class CT_LOOSENING do more than loosen, or NULL. */
const char *ct_loosenings_objection(ct_tree *tree, const ct_crd *crd, ct_edits edits);
/* Adds a finding for each stub, and one that says what else is no longer validated. */
void ct_loosenings_explain(ct_linter *linter, const ct_crd *crd, ct_edits edits);

#endif
