/* Makes findings of the breaking and risky changes. One change that was made in many CRDs, versions
 * or fields becomes one finding. */
#ifndef CT_DIFF_FOLD_H
#define CT_DIFF_FOLD_H

#include "lint/finding.h"
#include "lint/policy.h"

/* Those that are accepted are left out, and those that the settings treat apart stay apart. */
ct_findings ct_changes_fold(ct_arena *arena, const ct_policy *policy, ct_changes changes);

#endif
