/* Whether a change touches a kind, a version or a field that the evidence shows to be in use. When
 * in doubt, it does. */
#ifndef CT_DIFF_IMPACT_H
#define CT_DIFF_IMPACT_H

#include "crd/change.h"
#include "usage/blind_spots.h"

/* The first place among the sightings that the change touches, or one without a file. */
ct_place ct_impact_find(const ct_change *change, const ct_field_trie *trie);
/* What such a touch shows while the value is not judged. */
ct_impact ct_impact_of_touch(const ct_change *change);
/* Sets the change's `impact` and `used_at`, by its `objects` and by the rest of the evidence.
 * `usage` must have been gathered with `wants_fields`. */
void ct_impact_judge(const ct_usage *usage, ct_change *change);
/* What the evidence must show for the change to touch nothing. The change has a CRD with a group.
 */
ct_use_question ct_impact_question(const ct_usage *usage, const ct_change *change);

/* Makes the removal of a version breaking if objects' managedFields name that version. */
void ct_impact_weigh_managers(const ct_usage *usage, ct_change *change);

#endif
