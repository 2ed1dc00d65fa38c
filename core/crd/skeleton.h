/* The skeleton of a schema: all that decides how a valid object is stored and merged, and nothing
 * that only validates or documents it.
 *
 * It has the defaults, the map and set lists with their keys, the atomic maps, the embedded
 * resources, and the nodes that lead to them. Each object in it preserves unknown fields, so no
 * value and no default is pruned. A skeleton is its own skeleton.
 *
 * The results are in the arena, and share keywords with the schema that they were made from. They
 * do not serve the CEL rules, selectable fields or junctors above that schema. */
#ifndef CT_CRD_SKELETON_H
#define CT_CRD_SKELETON_H

#include "manifest/node.h"

const ct_node *ct_skeleton_of(ct_arena *arena, const ct_node *schema);

/* The schema that takes any object, with only the `default`, `nullable` and
 * `x-kubernetes-map-type` of `schema` itself: these decide how its parent is stored and merged. */
const ct_node *ct_open_schema_of(ct_arena *arena, const ct_node *schema);
/* The entry `x-kubernetes-preserve-unknown-fields: true`. */
const ct_node *ct_preserve_unknown_fields(ct_arena *arena);

#endif
