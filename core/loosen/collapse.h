/* Replacing a subtree with the open schema: when the server would reject it, and what is lost. */
#ifndef CT_LOOSEN_COLLAPSE_H
#define CT_LOOSEN_COLLAPSE_H

#include "crd/model.h"

/* The node that stands for a field: the field's own or, for an array, that of its items. */
const ct_schema *ct_collapse_target(const ct_schema *field);
/* The schema that takes any object, with only the `default`, `nullable` and
 * `x-kubernetes-map-type` of `schema` itself: these decide how its parent is stored and merged. It
 * is in the arena, and shares those entries. */
const ct_node *ct_open_schema_of(ct_arena *arena, const ct_node *schema);
/* The entry `x-kubernetes-preserve-unknown-fields: true`. */
const ct_node *ct_preserve_unknown_fields(ct_arena *arena);
/* Whether it is what ct_open_schema_of() would give, documentation aside. */
bool ct_collapse_is_done(const ct_schema *schema);
/* Why it cannot be collapsed, or NULL. The CRD must have been compiled. */
const char *ct_collapse_obstacle(ct_arena *arena, const ct_schema *schema);
/* A line for each kind of thing that the subtree does and the open schema does not. */
ct_strvec ct_collapse_losses(ct_arena *arena, const ct_schema *schema);

#endif
