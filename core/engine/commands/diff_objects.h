/* For `diff --used-by`: submits each object to both sides, and lists it under each change that
 * refuses it, alters it, or merges it otherwise. */
#ifndef CT_ENGINE_COMMANDS_DIFF_OBJECTS_H
#define CT_ENGINE_COMMANDS_DIFF_OBJECTS_H

#include "engine/commands/sides.h"
#include "usage/usage.h"

/* The ct_changes of each kind that has more than changes of documentation, by ct_kind_key(). */
ct_table ct_changes_by_kind(ct_result *result);
/* `usage` was read with that table for its `kept_kinds`. Fills the `objects` of the changes. One
 * that refuses an object is breaking, whatever it seemed to be. */
void ct_diff_objects(const ct_options *options, ct_result *result, const ct_sides *sides,
                     ct_usage *usage);

#endif
