/* Changes to what becomes of objects between the versions of a CRD, and the updates of its webhook
 * that the server refuses. Neither needs a difference between the two manifests: a kustomization
 * may have lost a patch, and a cluster may have gained a caBundle. */
#ifndef CT_DIFF_CONVERSION_CHANGES_H
#define CT_DIFF_CONVERSION_CHANGES_H

#include "diff/classifier.h"
#include "lint/linter.h"

/* What an item keeps of a CRD for that, in the linter's `keep`. The CRD has its `webhook`. */
const struct ct_item_conversion *ct_item_conversion_of(ct_linter *linter, const ct_crd *crd);
/* Comes after the pair's other changes, and repeats none of them. */
void ct_classify_losses(ct_classifier *c, const ct_item *old, const ct_item *now);
/* Comes before them. Gives whether it has added a change. */
bool ct_classify_webhook_refusal(ct_classifier *c, const ct_item *old, const ct_item *now);

#endif
