/* Which edits of a CRD OLM v1 refuses as an upgrade. Its check refuses each change of a schema that
 * it does not know to be safe. Of those that crdtrim makes, it knows only that of a description,
 * and only where it can reach the field through `properties` and `items`. */
#ifndef CT_REWRITE_OLM_UPGRADE_H
#define CT_REWRITE_OLM_UPGRADE_H

#include "lint/linter.h"
#include "rewrite/plan.h"

/* For a CRD in an OLM bundle: adds one warning if the plan has such edits. */
void ct_olm_upgrade_warn(ct_linter *linter, const ct_crd *crd, const ct_plan *plan);

#endif
