/* Says of each difference between two releases of a CRD what it means for its users. */
#ifndef CT_DIFF_CLASSIFY_H
#define CT_DIFF_CLASSIFY_H

#include "diff/classifier.h"

/* Adds the changes. `c` has its arenas, its list, the CRD and its history; `found` is from a
 * comparison in every detail. */
void ct_classify(ct_classifier *c, const ct_item *old, const ct_item *now, ct_differences found);
/* The same for a pair of which only the Helm actions count, or only what those depend on. */
void ct_classify_actions(ct_classifier *c, ct_differences found, bool only_dependencies);
/* Adds a risky change that only Helm can settle. */
ct_change *ct_classify_template(ct_classifier *c, const ct_schema_pair *at, const char *what);
/* The change for a CRD that leaves its Helm release, but for its `crd` and its `place`. */
ct_change ct_helm_deletion(ct_arena *arena, ct_clause how, bool may_be_kept);
/* For a CRD that a chart's templates printed and no longer do. */
void ct_classify_unprinted(ct_classifier *c, const ct_item *old, ct_clause how);
/* Adds the reasons for which the server would take OLD and not NEW. `old` is NULL for a new CRD. */
void ct_classify_refusals(ct_classifier *c, const ct_item *old, const ct_item *now);

#endif
