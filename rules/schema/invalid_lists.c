/* x-kubernetes-list-type: the items of sets and map lists must have an identity. */
#include "invalid.h"

#include "string_set.h"

static void check_set(ct_check *c, const ct_node *items) {
    ct_str type = ct_get_string(c, items, "type");
    const ct_node *list_type = ct_get(c, items, "x-kubernetes-list-type");
    if (ct_str_is(type, "array") && list_type && !ct_str_is(ct_string(c, list_type), "atomic"))
        ct_check_relation(
            ct_giving_up(ct_because(c, "atomic"), "some merging by server-side apply"), list_type,
            "make the inner list `atomic`", "a list in a set must be atomic");
    if (ct_str_is(type, "object") &&
        !ct_str_is(ct_get_string(c, items, "x-kubernetes-map-type"), "atomic"))
        ct_check_relation(
            ct_giving_up(ct_because(c, "atomic"), "some merging by server-side apply"), items,
            "add `x-kubernetes-map-type: atomic` to the items",
            "an object in a set must be atomic");
}

static void check_key(ct_check *c, const ct_node *key, const ct_node *properties,
                      const ct_string_set *required) {
    ct_str name = ct_string(c, key);
    const ct_node *field = c->h->get(properties, name);
    if (!field)
        ct_check_relation(c, key, "correct its spelling, or declare the field",
                          "the list's key `%s` is no field of its items", ct_quote(c, name).text);
    else if (ct_str_among(ct_get_string(c, field, "type"), CT_CHOICES("array", "object")))
        ct_check_relation(ct_because(c, "scalar"), key, "choose a scalar field as the key",
                          "the list's key `%s` is not a scalar", ct_quote(c, name).text);
    else if (ct_get_flag(c, field, "nullable"))
        ct_check_relation(ct_giving_up(ct_because(c, "nullable"), "nulls in that field"), key,
                          "remove `nullable` from that field", "the list's key `%s` is nullable",
                          ct_quote(c, name).text);
    else if (!ct_get(c, field, "default") && !ct_string_set_has(required, name))
        ct_check_relation(ct_giving_up(ct_because(c, "required"),
                                       "objects whose items lack the key, or repeat its default"),
                          key, "add it to the items' `required`, or give it a `default`",
                          "the list's key `%s` is neither required nor defaulted",
                          ct_quote(c, name).text);
}

static void check_map(ct_check *c, const ct_node *list_type, const ct_node *keys,
                      const ct_node *items) {
    if (!c->h->count(keys))
        ct_check_relation(ct_because(c, "keys"), list_type, "name the fields that identify an item",
                          "a list of type `map` needs `x-kubernetes-list-map-keys`");
    if (!ct_str_is(ct_get_string(c, items, "type"), "object")) {
        ct_check_relation(ct_because(c, "items"), list_type,
                          "use `set` or `atomic` for other items",
                          "a list of type `map` needs objects as its items");
        return;
    }
    ct_string_set required;
    ct_string_set_read(c, ct_get(c, items, "required"), NULL, &required);
    const ct_node *key = NULL;
    CT_EACH(key, c, keys) {
        check_key(c, key, ct_get(c, items, "properties"), &required);
    }
    ct_check_unique(c, keys, NULL);
}

void ct_invalid_list(ct_check *c, const ct_keywords *k) {
    const ct_node *node = ct_keywords_get(k, CT_KW_LIST_TYPE);
    const ct_node *keys = ct_keywords_get(k, CT_KW_LIST_KEYS);
    const ct_node *items = ct_keywords_get(k, CT_KW_ITEMS);
    bool is_map = ct_str_is(ct_string(c, node), "map");
    bool is_set = ct_str_is(ct_string(c, node), "set");
    if (!is_map && !is_set)
        ct_check_choice(c, node, CT_CHOICES("atomic", "set", "map"));
    if (!is_map && c->h->count(keys))
        ct_check_relation(ct_giving_up(c, "the way in which the list is merged today"), keys,
                          "set that, or remove the keys",
                          "`x-kubernetes-list-map-keys` needs `x-kubernetes-list-type: map`");
    if (node && !ct_str_is(ct_string(c, ct_keywords_get(k, CT_KW_TYPE)), "array")) {
        ct_check_relation(c, node, "remove it, or correct the type",
                          "`x-kubernetes-list-type` needs `type: array`");
        return;
    }
    if ((is_map || is_set) && ct_get_flag(c, items, "nullable"))
        ct_check_relation(ct_giving_up(c, "objects with a null item"), ct_get(c, items, "nullable"),
                          "remove `nullable` from the items",
                          "the items of a %s cannot be nullable", is_map ? "map list" : "set");
    if (is_set)
        check_set(c, items);
    if (is_map)
        check_map(c, node, keys, items);
}
