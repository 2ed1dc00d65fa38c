#include "object/structure.h"

#include "object/metadata.h"
#include "schema/access.h"

void ct_check_embedded(ct_judge *judge, const ct_structural *schema, const ct_node *value) {
    if (!schema || !schema->has_resource || value->type < CT_SEQ)
        return;
    if (schema->is_resource && value->type == CT_MAP && (value->parent || judge->is_default))
        ct_metadata_check_embedded(judge, value);
    for (size_t i = 0; i < value->len; i++)
        if (value->kids[i]->type >= CT_SEQ)
            ct_check_embedded(judge, ct_schema_of_child(schema, value->kids[i]), value->kids[i]);
}

static bool has_unknown_key(const ct_node *keys, const ct_node *item) {
    bool found = ct_node_is_dynamic(item);
    for (size_t i = 0; keys && i < keys->len; i++)
        found |= ct_node_is_dynamic(ct_node_get(item, ct_node_text(keys->kids[i])));
    return found;
}

static void refuse_repeat(ct_judge *judge, const ct_structural *schema, const ct_node *item,
                          const ct_node *first) {
    size_t index = 0;
    while (item->parent->kids[index] != first)
        index++;
    ct_strvec keys = {0};
    const ct_node *key = NULL;
    CT_EACH(key, schema->list_keys) {
        CT_PUSH(judge->arena, keys, ct_judge_quote(judge, ct_node_text(key)));
    }
    if (keys.len)
        ct_refuse(judge, item, "duplicate",
                  "has the same `%s` as item %zu, but the list's keys must differ",
                  ct_strvec_join(judge->arena, keys, "` and `"), index);
    else
        ct_refuse(judge, item, "duplicate", "is the same as item %zu, but the list is a set",
                  index);
}

static bool check_items(ct_judge *judge, const ct_structural *schema, const ct_node *list) {
    const ct_node *keys = schema->list_keys;
    for (size_t i = 0; keys && i < list->len; i++) {
        const ct_node *item = list->kids[i];
        if (item->type == CT_MAP || item->type == CT_NULL || ct_node_is_dynamic(item))
            continue;
        if (!(item->mark & CT_MARK_BROKEN))
            ct_refuse(judge, item, "type", "is %s, but must be a map",
                      ct_judge_describe(judge, NULL, item));
        return false;
    }
    bool differ = true;
    ct_item_index index = ct_item_index_new(judge->arena, keys, list->len);
    for (size_t i = 0; i < list->len; i++) {
        const ct_node *item = list->kids[i];
        const ct_node **slot = ct_item_slot(&index, item);
        if (*slot && !has_unknown_key(keys, item)) {
            differ = false;
            if (ct_judge_listens(judge))
                refuse_repeat(judge, schema, item, *slot);
        }
        *slot = *slot ? *slot : item;
    }
    return differ;
}

bool ct_check_lists(ct_judge *judge, const ct_structural *schema, const ct_node *value) {
    if (!schema || !schema->has_keyed_list || value->type < CT_SEQ)
        return true;
    bool differ = value->type != CT_SEQ || schema->list_type == CT_LIST_ATOMIC ||
                  check_items(judge, schema, value);
    for (size_t i = 0; i < value->len; i++)
        if (value->kids[i]->type >= CT_SEQ)
            differ &=
                ct_check_lists(judge, ct_schema_of_child(schema, value->kids[i]), value->kids[i]);
    return differ;
}

static bool has_keys(const ct_node *keys, const ct_node *item) {
    for (size_t i = 0; i < keys->len; i++) {
        ct_type type = ct_node_type(ct_node_get(item, ct_node_text(keys->kids[i])));
        if (type == CT_NULL || type >= CT_SEQ)
            return false;
    }
    return true;
}

ct_pairing ct_pairing_new(ct_arena *arena, const ct_structural *schema, const ct_node *old) {
    ct_pairing pairing = {.old = old};
    if (ct_node_type(old) != CT_SEQ || !schema->list_keys)
        return pairing;
    pairing.items = ct_item_index_new(arena, schema->list_keys, old->len);
    for (size_t i = old->len; i-- > 0;)
        *ct_item_slot(&pairing.items, old->kids[i]) = old->kids[i];
    return pairing;
}

const ct_node *ct_pairing_find(const ct_pairing *pairing, const ct_node *child) {
    if (child->parent->type == CT_MAP)
        return ct_node_get(pairing->old, ct_node_key(child));
    return pairing->items.slots && has_keys(pairing->items.keys, child)
               ? *ct_item_slot(&pairing->items, child)
               : NULL;
}

/* A map with a field that has no schema never counts as unchanged, except within a list that is
 * compared whole. */
static bool mark(ct_arena *arena, const ct_structural *schema, ct_node *value, const ct_node *old) {
    if (!schema || !old)
        return false;
    bool is_same = value->type == old->type && ct_node_count(value) == ct_node_count(old);
    if (value->type == CT_MAP || (value->type == CT_SEQ && schema->list_keys)) {
        ct_pairing pairing = ct_pairing_new(arena, schema, old);
        for (size_t i = 0; i < value->len; i++)
            is_same &= mark(arena, ct_schema_of_child(schema, value->kids[i]), value->kids[i],
                            ct_pairing_find(&pairing, value->kids[i]));
    } else {
        is_same = ct_node_equal(value, old);
    }
    value->mark |= is_same ? CT_MARK_UNCHANGED : 0;
    return is_same;
}

/* The root's metadata has the server's own fields too, which no schema declares. */
void ct_mark_unchanged(ct_arena *arena, const ct_structural *schema, ct_node *object,
                       const ct_node *old) {
    mark(arena, schema, object, old);
    object->mark &= ~(uint32_t)CT_MARK_UNCHANGED;
    for (size_t i = 0; i < object->len; i++)
        if (ct_is_resource_field(ct_node_key(object->kids[i])))
            object->kids[i]->mark &= ~(uint32_t)CT_MARK_UNCHANGED;
}
