/* Keys that the branches of a template repeat. The tree holds the largest of such entries, and the
 * others only as they were written; here they come back into view. */
#ifndef CT_REWRITE_BRANCHES_H
#define CT_REWRITE_BRANCHES_H

#include "crd/model.h"

typedef struct ct_other_branches {
    /* For each entry that the tree passes over, the CRD with that entry in its key's place. */
    CT_VEC(const ct_crd *) crds;
    CT_VEC(const ct_schema *) schemas; /* those of `crds` that lie in such an entry */
    const ct_node *unseen;             /* the first entry past the limit on their number */
} ct_other_branches;

ct_other_branches ct_branches_find(ct_arena *arena, const ct_crd *crd);
/* The value with the largest entry for each repeated key, which edits may have made another. */
const ct_node *ct_branches_largest(ct_arena *arena, const ct_node *node);
/* ct_node_equal() for every branch, whichever is the largest. */
bool ct_branches_equal(const ct_node *a, const ct_node *b);

/* Whether the node lies in an entry that the tree passes over. */
bool ct_branches_hide(const ct_node *node);

#endif
