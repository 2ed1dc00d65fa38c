/* The differences between the values of two objects, named by version and field. */
#ifndef CT_COMPARE_VALUES_H
#define CT_COMPARE_VALUES_H

#include "compare/difference.h"
#include "compare/snapshot.h"

/* Adds them to `found`. Values are shown for CRDs only, since another object may be a Secret.
 * The snapshots of templates hold only such documentation as counts. */
void ct_compare_values(ct_arena *arena, const ct_snapshot *old, const ct_snapshot *now,
                       bool are_crds, bool are_templates, ct_differences *found);

/* A text for a message. If it is long, the part where it starts to differ from `other`. */
const char *ct_excerpt(ct_arena *arena, ct_str text, ct_str other);

#endif
