/* What a CRD means to its users, as a hash for each of its parts, so that two copies can be
 * compared once their documents are gone. Documentation, `metadata`, `status` and `conversion` are
 * left out: charts and bundles add their own. */
#ifndef CT_CRD_FINGERPRINT_H
#define CT_CRD_FINGERPRINT_H

#include "crd/model.h"
#include "manifest/tree.h"

typedef struct ct_fingerprint ct_fingerprint;

/* It lives in `arena`, and holds no pointer into the tree. */
const ct_fingerprint *ct_fingerprint_of(ct_arena *arena, const ct_tree *tree, const ct_crd *crd);
/* The first way in which `copy` differs from `original`, such as "lacks version v1", or NULL. What
 * Helm's actions decide is no difference. */
const char *ct_fingerprint_difference(ct_arena *arena, const ct_fingerprint *original,
                                      const ct_fingerprint *copy);

#endif
