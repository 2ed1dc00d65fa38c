/* What a CRD costs after edits. Edits of documentation alone are priced by subtraction, where that
 * is exact. For all others, the CRD that they leave is built and priced as any CRD is. */
#ifndef CT_REWRITE_PRICE_H
#define CT_REWRITE_PRICE_H

#include "rewrite/plan.h"

/* Sets the plan's `cost`, `equal_schemas` and `built`. */
void ct_plan_price(ct_plan *plan, ct_tree *tree, const ct_crd *crd);
/* The CRD that a priced plan leaves. Each call may build it anew, in the tree's arena. */
const ct_crd *ct_plan_after(const ct_plan *plan, ct_tree *tree, const ct_crd *crd);

#endif
