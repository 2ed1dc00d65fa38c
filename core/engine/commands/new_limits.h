/* For `diff`: the limits that NEW crosses or nears, and OLD did not. The rules with CT_RULE_LIMIT
 * judge both sides, so limits, thresholds and `ignore` count as they do for `check`. */
#ifndef CT_ENGINE_COMMANDS_NEW_LIMITS_H
#define CT_ENGINE_COMMANDS_NEW_LIMITS_H

#include "engine/pass/doc.h"

/* What those rules find in one CRD. */
ct_findings ct_new_limits_of_crd(const ct_doc *doc, const ct_crd *crd);
/* Adds each of `now` to `news` that is more severe than all of its rule in `old`. */
void ct_new_limits_add(ct_arena *arena, ct_findings *news, ct_findings old, ct_findings now);
/* Measures the packages of both sides, adds them to the result, and does the same for them and for
 * the totals. */
void ct_new_limits_of_sets(const ct_options *options, ct_result *result, ct_inputs *old,
                           ct_inputs *now, ct_findings *news);
/* Makes the result's findings of the news. `used` has the names of the CRDs that may be in use, or
 * is NULL if all may be. */
void ct_new_limits_report(ct_result *result, ct_findings news, const ct_table *used);

#endif
