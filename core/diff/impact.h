/* Whether a change touches a kind, a version or a field that the evidence shows to be in use. When
 * in doubt, it does. */
#ifndef CT_DIFF_IMPACT_H
#define CT_DIFF_IMPACT_H

#include "crd/change.h"
#include "crd/usage.h"

/* Sets the change's `impact` and `used_at`. `usage` must have been gathered with `wants_fields`. */
void ct_impact_judge(ct_arena *arena, const ct_usage *usage, ct_change *change);

#endif
