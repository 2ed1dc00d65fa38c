/* Lists, maps and optionals: those of the object, read through its schema, and those that a rule
 * builds. */
#ifndef CT_CEL_RUNTIME_COLLECTIONS_H
#define CT_CEL_RUNTIME_COLLECTIONS_H

#include "cel/runtime/run.h"

/* A node as a rule sees it. Without a schema, it is read as plain JSON. Its strings must have been
 * decoded, since evaluation takes memory back from the arena. */
ct_cel_value ct_cel_value_of(ct_cel_run *run, const ct_node *node, const ct_structural *schema);

/* A bit of `mark` in a set's node. When the server adds to a set, it enters the new items in the
 * index of the left operand too. That lasts as long as the value does, which for `self` and
 * `oldSelf` is through all the rules of their schema node. */
enum { CT_CEL_MARK_ADDED_TO = 1 << (CT_POSITION_SHIFT - 1) };

/* The number of a list's items, or of a map's entries. */
static inline size_t ct_cel_count(ct_cel_value collection) {
    if (!collection.is_built)
        return collection.node->len;
    return collection.kind == CT_CEL_MAP ? collection.count / 2 : collection.count;
}

/* A list's item, or the value of a map's entry. */
void ct_cel_item_to(ct_cel_run *run, const ct_cel_value *collection, size_t index,
                    ct_cel_value *out);
static inline ct_cel_value ct_cel_item(ct_cel_run *run, ct_cel_value collection, size_t index) {
    ct_cel_value item;
    ct_cel_item_to(run, &collection, index, &item);
    return item;
}

ct_cel_value ct_cel_key(ct_cel_run *run, ct_cel_value map, size_t index);
/* Whether the places of the list's items are left to chance. */
static inline bool ct_cel_lacks_order(const ct_cel_run *run, ct_cel_value list) {
    return list.is_unordered && list.count > 1 && !run->is_message;
}

/* Where a built map's `items` have that key, of that very kind. Gives their count if they lack it,
 * or a budget is used up. */
size_t ct_cel_place_of_key(ct_cel_run *run, ct_cel_value map, ct_cel_value key);
/* False if the map surely lacks the key. Otherwise `*found` is its value, or has failed. */
bool ct_cel_find(ct_cel_run *run, ct_cel_value map, ct_cel_value key, ct_cel_value *found);
/* The same in two steps, for a map of the object and a key that is known beforehand. */
ct_str ct_cel_field_named(ct_arena *arena, ct_str key);
bool ct_cel_find_field(ct_cel_run *run, const ct_cel_value *map, ct_str key, ct_str field,
                       ct_cel_value *found);
/* The schema by which rules see a field of an object or a map; NULL if they do not see it. */
const ct_structural *ct_cel_field_schema(const ct_structural *schema, const ct_node *entry);

static inline ct_cel_value ct_cel_empty(int kind) {
    return (ct_cel_value){.kind = (uint8_t)kind, .is_built = true};
}

/* Adds an item to a list that is being built, or a key or a value to such a map. False if a budget
 * is used up. */
bool ct_cel_add(ct_cel_run *run, ct_cel_value *built, ct_cel_value item);

static inline ct_cel_value ct_cel_none(void) {
    return (ct_cel_value){.kind = CT_CEL_OPTIONAL};
}

ct_cel_value ct_cel_some(ct_cel_run *run, ct_cel_value inner);

#endif
