/* Paths to fields, as a rule's `fieldPath` and selectable fields write them. Their steps are
 * `.name` and, if `brackets` are allowed, `['name']`. They pass through maps, but not through
 * arrays. */
#ifndef CT_CEL_FIELD_PATH_H
#define CT_CEL_FIELD_PATH_H

#include "manifest/node.h"

/* Takes one step off a path that is not empty, and gives the schema node that it leads to, or NULL.
 */
const ct_node *ct_field_path_step(ct_arena *arena, const ct_node *schema, ct_str *path,
                                  bool brackets);

#endif
