/* What the server checks apart from keywords and rules: embedded resources, and that the items of a
 * set or a map list differ. It also pairs the values of an update with the old ones. */
#ifndef CT_OBJECT_STRUCTURE_H
#define CT_OBJECT_STRUCTURE_H

#include "object/judge.h"

/* The schema of a list's item or of a map's entry, or NULL. */
static inline const ct_structural *ct_schema_of_child(const ct_structural *schema,
                                                      const ct_node *child) {
    if (child->parent->type == CT_MAP)
        return ct_structural_field(schema, child);
    return schema->has_additional ? NULL : schema->element;
}

/* The value itself counts as embedded only if it is a default. */
void ct_check_embedded(ct_judge *judge, const ct_structural *schema, const ct_node *value);
/* Gives whether all items differ. */
bool ct_check_lists(ct_judge *judge, const ct_structural *schema, const ct_node *value);

/* Finds the old value of each child: by its key in a map, and by its keys in a map list. */
typedef struct ct_pairing {
    const ct_node *old;
    ct_item_index items;
} ct_pairing;

/* `old` may be NULL. */
ct_pairing ct_pairing_new(ct_arena *arena, const ct_structural *schema, const ct_node *old);
/* NULL if it has none. */
const ct_node *ct_pairing_find(const ct_pairing *pairing, const ct_node *child);
/* Sets CT_MARK_UNCHANGED on the values that the server's "ratcheting" takes for unchanged. */
void ct_mark_unchanged(ct_arena *arena, const ct_structural *schema, ct_node *object,
                       const ct_node *old);

#endif
