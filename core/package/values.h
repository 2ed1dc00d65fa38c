/* Private to this folder: a chart's values, and the subcharts that they switch on. */
#ifndef CT_PACKAGE_VALUES_H
#define CT_PACKAGE_VALUES_H

#include "manifest/node.h"

/* As Helm merges them: maps entry by entry, and otherwise `over` wins. An entry that is null wins
 * too, and stands for one that is deleted. Either may be NULL. */
const ct_node *ct_values_merge(ct_arena *arena, const ct_node *over, const ct_node *under);
/* Without the entries that are null, in maps at any depth. It is `values` if there are none. */
const ct_node *ct_values_without_nulls(ct_arena *arena, const ct_node *values);
/* Merges `value` over the entry of that key. NULL stands for an empty map. */
const ct_node *ct_values_merge_at(ct_arena *arena, ct_str key, const ct_node *value,
                                  const ct_node *under);
/* Whether the `condition` and the `tags` of an entry of `dependencies` leave it switched on. */
bool ct_values_enable(const ct_node *dependency, const ct_node *values, const ct_node *tags);
/* What its `import-values` copy from a subchart's values into its parent's, or NULL. */
const ct_node *ct_values_imported(ct_arena *arena, const ct_node *dependency,
                                  const ct_node *values);

#endif
