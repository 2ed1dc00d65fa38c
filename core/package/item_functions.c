/* The template functions for lists and maps. */
#include "package/call.h"

enum { MOST_DEPTH = 200 };

static ct_datum *new_items(ct_call *c, ct_type type) {
    return ct_datum_new(c->store, type, CT_STR(""));
}

/* The first argument if it is a list, or null, which Go takes for an empty one; otherwise NULL. */
static ct_datum *given_list(ct_call *c) {
    ct_datum *arg = ct_call_arg(c, 0);
    return arg->type == CT_SEQ || arg->type == CT_NULL ? arg : NULL;
}

static ct_item item_at(const ct_datum *datum, size_t index) {
    return datum->items->list.at[index];
}

/* As the frame sets it: in a branch that Helm may not take, the map may stay as it was. A NULL
 * entry removes the key. */
static void assign(ct_call *c, ct_datum *map, ct_str key, ct_datum *entry) {
    if (map->type != CT_MAP)
        return;
    const ct_item *old = ct_datum_find(map, key);
    ct_datum *nothing = ct_datum_null(c->store);
    ct_datum *asked = entry ? entry : nothing;
    ct_datum *now =
        ct_frame_assigned(c->frame, map->items->born, old ? old->datum : nothing, asked);
    if (now != asked && (!old || !entry))
        map->items->doubt = ct_doubt_heavier(map->items->doubt, now->doubt);
    if (now == nothing)
        ct_datum_remove(c->store, map, key);
    else
        ct_datum_put(c->store, map, key, now);
}

/* With a key that is not known, any entry may be the one. */
static ct_datum *entry_for(ct_call *c, ct_datum *outer, ct_datum *key) {
    if (outer->type == CT_SEQ && !key->doubt) {
        double index = ct_datum_as_number(key);
        bool has = index >= 0 && index < (double)ct_datum_count(outer);
        return ct_datum_doubted(c->store,
                                has ? item_at(outer, (size_t)index).datum : ct_datum_null(c->store),
                                outer->doubt);
    }
    ct_datum *entry = ct_datum_field(c->store, outer, key->text);
    if (!key->doubt || !outer->items)
        return entry;
    for (size_t i = 0; i < ct_datum_count(outer) && ct_store_charge(c->store, 0); i++)
        entry = ct_frame_either(c->frame, entry, item_at(outer, i).datum);
    return ct_datum_doubted(c->store, entry, key->doubt);
}

static ct_datum *make_list(ct_call *c) {
    ct_datum *list = new_items(c, CT_SEQ);
    for (size_t i = 0; i < c->args.len; i++)
        ct_datum_push(c->store, list, c->args.at[i]);
    return list;
}

static ct_datum *make_map(ct_call *c) {
    ct_datum *map = new_items(c, CT_MAP);
    for (size_t i = 0; i + 1 < c->args.len; i += 2)
        ct_datum_put(c->store, map, ct_call_text(c, i), c->args.at[i + 1]);
    return map;
}

static ct_datum *count_up(ct_call *c) {
    double end = ct_call_number(c, 0);
    ct_datum *list = new_items(c, CT_SEQ);
    for (size_t i = 0; !c->doubt && (double)i < end && ct_store_charge(c->store, 0); i++)
        ct_datum_push(c->store, list, ct_datum_number(c->store, (double)i));
    return c->doubt ? NULL : list;
}

static ct_datum *index_into(ct_call *c) {
    ct_datum *at = c->args.at[0];
    for (size_t i = 1; i < c->args.len; i++)
        at = entry_for(c, at, c->args.at[i]);
    return at;
}

static ct_datum *get(ct_call *c) {
    ct_datum *entry = entry_for(c, c->args.at[0], c->args.at[1]);
    return entry->type == CT_NULL && !entry->doubt ? ct_datum_string(c->store, CT_STR("")) : entry;
}

/* The keys come first, then the default and the map. */
static ct_datum *dig(ct_call *c) {
    ct_datum *otherwise = c->args.at[c->args.len - 2];
    ct_datum *at = c->args.at[c->args.len - 1];
    for (size_t i = 0; i + 2 < c->args.len; i++)
        at = entry_for(c, at, c->args.at[i]);
    if (at->doubt)
        return ct_datum_doubted(c->store, ct_frame_either(c->frame, at, otherwise), at->doubt);
    return at->type == CT_NULL ? otherwise : at;
}

static ct_datum *has_key(ct_call *c) {
    const ct_datum *map = ct_call_arg(c, 0);
    return ct_datum_bool(c->store, ct_datum_find(map, ct_call_text(c, 1)) != NULL);
}

static ct_datum *set(ct_call *c) {
    ct_datum *map = c->args.at[0];
    const ct_datum *key = c->args.at[1];
    if (map->type != CT_MAP)
        return NULL;
    map->items->doubt = ct_doubt_heavier(map->items->doubt, key->doubt);
    assign(c, map, key->text, c->variant ? c->args.at[2] : NULL);
    return map;
}

/* As Sprig's: a full entry wins over an empty one, unless the source overwrites. */
static void merge_into(ct_call *c, ct_datum *map, ct_datum *source, size_t depth) {
    if (map->items == source->items ||
        !ct_store_charge(c->store, depth > MOST_DEPTH ? SIZE_MAX : 0))
        return;
    map->items->doubt = ct_doubt_heavier(map->items->doubt, ct_datum_doubt(source));
    for (size_t i = 0; i < ct_datum_count(source); i++) {
        ct_str key = item_at(source, i).key;
        ct_datum *now = ct_datum_field(c->store, source, key);
        const ct_item *entry = ct_datum_find(map, key);
        ct_datum *old = entry ? entry->datum : NULL;
        if (old && old->type == CT_MAP && now->type == CT_MAP)
            merge_into(c, old, now, depth + 1);
        else if (old && (c->variant ? source->doubt : ct_datum_doubt(old)))
            assign(c, map, key, ct_frame_either(c->frame, old, now));
        else if (!old || c->variant || !ct_datum_is_true(old))
            assign(c, map, key, now);
    }
}

static ct_datum *merge(ct_call *c) {
    for (size_t i = 0; i < c->args.len; i++)
        if (c->args.at[i]->type != CT_MAP && c->args.at[i]->type != CT_NULL)
            return NULL;
    ct_datum *map = c->args.at[0]->type == CT_MAP
                        ? c->args.at[0]
                        : ct_datum_doubted(c->store, new_items(c, CT_MAP), c->args.at[0]->doubt);
    for (size_t i = 1; i < c->args.len; i++)
        merge_into(c, map, c->args.at[i], 0);
    return map;
}

static ct_datum *copy_of(ct_store *store, ct_datum *datum, size_t depth) {
    if (!datum->items || datum->items->kind == CT_ALL_FILES ||
        !ct_store_charge(store, depth > MOST_DEPTH ? SIZE_MAX : 0))
        return datum;
    ct_datum *copy = ct_datum_new(store, datum->type, datum->text);
    copy->doubt = datum->doubt;
    copy->items->kind = datum->items->kind;
    copy->items->doubt = datum->items->doubt;
    for (size_t i = 0; i < ct_datum_count(datum) && ct_store_charge(store, 2 * sizeof(ct_item));
         i++)
        CT_PUSH(
            store->arena, copy->items->list,
            (ct_item){item_at(datum, i).key, copy_of(store, item_at(datum, i).datum, depth + 1)});
    return copy;
}

static ct_datum *deep_copy(ct_call *c) {
    return copy_of(c->store, c->args.at[0], 0);
}

/* The variant says whether the keys that are named stay. */
static ct_datum *pick(ct_call *c) {
    ct_datum *map = c->args.at[0];
    if (map->type != CT_MAP && map->type != CT_NULL)
        return NULL;
    ct_datum *picked = new_items(c, CT_MAP);
    picked->items->doubt = ct_datum_doubt(map);
    c->doubt = map->doubt;
    for (size_t i = 0; i < ct_datum_count(map) && ct_store_charge(c->store, c->args.len); i++) {
        bool is_named = false;
        for (size_t j = 1; j < c->args.len; j++)
            is_named |= ct_str_equal(item_at(map, i).key, ct_call_text(c, j));
        if (is_named == c->variant)
            ct_datum_put(c->store, picked, item_at(map, i).key, item_at(map, i).datum);
    }
    return picked;
}

enum { ITEMS, KEYS, FULL_ITEMS };

/* The items of all its arguments, in one list. */
static ct_datum *gather(ct_call *c) {
    ct_datum *all = new_items(c, CT_SEQ);
    for (size_t i = 0; i < c->args.len; i++) {
        const ct_datum *arg = ct_call_arg(c, i);
        if (!arg->items && arg->type != CT_NULL)
            return NULL;
        for (size_t j = 0; j < ct_datum_count(arg) && ct_store_charge(c->store, 1); j++) {
            ct_item item = item_at(arg, j);
            if (c->variant != FULL_ITEMS || item.datum->doubt || ct_datum_is_true(item.datum))
                ct_datum_push(c->store, all,
                              c->variant == KEYS ? ct_datum_string(c->store, item.key)
                                                 : item.datum);
        }
    }
    return all;
}

/* The variant says whether the item goes to the front. */
static ct_datum *add_item(ct_call *c) {
    const ct_datum *list = given_list(c);
    if (!list)
        return NULL;
    ct_datum *longer = new_items(c, CT_SEQ);
    if (c->variant)
        ct_datum_push(c->store, longer, c->args.at[1]);
    for (size_t i = 0; i < ct_datum_count(list); i++)
        ct_datum_push(c->store, longer, item_at(list, i).datum);
    if (!c->variant)
        ct_datum_push(c->store, longer, c->args.at[1]);
    return longer;
}

static ct_datum *reverse(ct_call *c) {
    const ct_datum *list = given_list(c);
    ct_datum *reversed = new_items(c, CT_SEQ);
    for (size_t i = list ? ct_datum_count(list) : 0; i-- > 0;)
        ct_datum_push(c->store, reversed, item_at(list, i).datum);
    return list ? reversed : NULL;
}

static ct_datum *end_item(ct_call *c) {
    const ct_datum *list = given_list(c);
    if (!list || !ct_datum_count(list))
        return list ? ct_datum_null(c->store) : NULL;
    return item_at(list, c->variant ? ct_datum_count(list) - 1 : 0).datum;
}

static ct_datum *has_item(ct_call *c) {
    const ct_datum *list = ct_call_arg(c, 1);
    ct_str wanted = ct_call_spell(c, c->args.at[0], CT_AS_JSON);
    bool has = false;
    for (size_t i = 0; !has && i < ct_datum_count(list); i++)
        has = ct_str_equal(wanted, ct_call_spell(c, item_at(list, i).datum, CT_AS_JSON));
    return ct_datum_bool(c->store, has);
}

/* Without the further arguments, or, if there are none, without repeats. */
static ct_datum *without(ct_call *c) {
    const ct_datum *list = given_list(c);
    ct_datum *unwanted = new_items(c, CT_MAP);
    ct_datum *left = new_items(c, CT_SEQ);
    for (size_t i = 1; i < c->args.len; i++)
        ct_datum_put(c->store, unwanted, ct_call_spell(c, c->args.at[i], CT_AS_JSON), left);
    for (size_t i = 0; list && i < ct_datum_count(list); i++) {
        ct_str text = ct_call_spell(c, item_at(list, i).datum, CT_AS_JSON);
        if (!ct_datum_find(unwanted, text))
            ct_datum_push(c->store, left, item_at(list, i).datum);
        if (c->args.len == 1)
            ct_datum_put(c->store, unwanted, text, left);
    }
    return list ? left : NULL;
}

static int compare_texts(const void *a, const void *b) {
    return ct_str_compare(((const ct_item *)a)->datum->text, ((const ct_item *)b)->datum->text);
}

static ct_datum *sort(ct_call *c) {
    ct_datum *list = gather(c);
    if (list)
        CT_SORT(list->items->list, compare_texts);
    return list;
}

static ct_datum *length(ct_call *c) {
    const ct_datum *arg = ct_call_arg(c, 0);
    return ct_datum_number(c->store, (double)(arg->text.len + ct_datum_count(arg)));
}

const ct_function ct_item_functions[] = {
    {"list", make_list, 0, 0},
    {"tuple", make_list, 0, 0},
    {"dict", make_map, 0, 0},
    {"until", count_up, 1, 0},
    {"index", index_into, 1, 0},
    {"get", get, 2, 0},
    {"dig", dig, 3, 0},
    {"hasKey", has_key, 2, 0},
    {"set", set, 3, true},
    {"unset", set, 2, false},
    {"merge", merge, 1, false},
    {"mergeOverwrite", merge, 1, true},
    {"deepCopy", deep_copy, 1, 0},
    {"pick", pick, 1, true},
    {"omit", pick, 1, false},
    {"concat", gather, 0, ITEMS},
    {"values", gather, 1, ITEMS},
    {"keys", gather, 0, KEYS},
    {"compact", gather, 1, FULL_ITEMS},
    {"append", add_item, 2, false},
    {"prepend", add_item, 2, true},
    {"reverse", reverse, 1, 0},
    {"first", end_item, 1, false},
    {"last", end_item, 1, true},
    {"has", has_item, 2, 0},
    {"without", without, 2, 0},
    {"uniq", without, 1, 0},
    {"sortAlpha", sort, 1, ITEMS},
    {"len", length, 1, 0},
    {0},
};
