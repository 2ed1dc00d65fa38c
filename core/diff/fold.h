/* Makes findings of the breaking and risky changes. One change that was made in many CRDs, versions
 * or fields becomes one finding. */
#ifndef CT_DIFF_FOLD_H
#define CT_DIFF_FOLD_H

#include "crd/change.h"
#include "lint/finding.h"

/* Those that are accepted are left out. */
ct_findings ct_changes_fold(ct_arena *arena, ct_changes changes);

#endif
