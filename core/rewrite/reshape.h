/* The edits that `strip`'s flags ask of versions and fields. They change more than documentation,
 * so a checked plan may still refuse them. Each function adds to `edits`, in the arena. */
#ifndef CT_REWRITE_RESHAPE_H
#define CT_REWRITE_RESHAPE_H

#include "rewrite/loosenable.h"

void ct_propose_stubs(ct_arena *arena, const ct_crd *crd, ct_edits *edits);
/* Each of `names` has one segment: a version's name, or `*` for all that were never stored. */
void ct_propose_drop(ct_arena *arena, const ct_version *version, const ct_fields *names,
                     ct_edits *edits);
/* Drops each version that is not stored, in use, named in managedFields, or kept as a whole. One
 * that is served always stays. Gives whether a blind spot of the evidence has spared any. */
bool ct_propose_unused_versions(ct_arena *arena, const ct_crd *crd, ct_protected protect,
                                ct_edits *edits);
void ct_propose_collapses(ct_arena *arena, const ct_version *version, const ct_fields *fields,
                          ct_edits *edits);
/* Gives a field that is named without a wildcard, and stays whole for what is kept in it; or NULL.
 */
const ct_schema *ct_propose_loosenings(const ct_tree *tree, const ct_version *version,
                                       const ct_fields *fields, const ct_fields *keep,
                                       ct_edits *edits);

#endif
