/* Whether a change touches a kind, a version or a field that the evidence shows to be in use. When
 * in doubt, it does. */
#ifndef CT_DIFF_IMPACT_H
#define CT_DIFF_IMPACT_H

#include "crd/change.h"
#include "usage/blind_spots.h"

/* Sets the change's `impact` and `used_at`. `usage` must have been gathered with `wants_fields`. */
void ct_impact_judge(const ct_usage *usage, ct_change *change);
/* What the evidence must show for the change to touch nothing. The change has a CRD with a group.
 */
ct_use_question ct_impact_question(const ct_usage *usage, const ct_change *change);

#endif
