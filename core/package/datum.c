#include "package/datum.h"

#include "manifest/read.h"

#include <math.h>
#include <stdlib.h>

ct_place ct_doubt_place(const ct_doubt *doubt) {
    return ct_place_in(doubt->file->path, doubt->before, doubt->before.len);
}

ct_datum *ct_datum_new(ct_store *store, ct_type type, ct_str text) {
    ct_datum *datum = CT_COPY(store->arena, (ct_datum){.type = type, .text = text});
    ct_store_charge(store, 2 * sizeof *datum);
    if (type >= CT_SEQ) {
        datum->items = CT_NEW(store->arena, ct_items);
        datum->items->born = store->clock;
    }
    return datum;
}

ct_datum *ct_datum_null(ct_store *store) {
    return ct_datum_new(store, CT_NULL, CT_STR(""));
}

ct_datum *ct_datum_string(ct_store *store, ct_str text) {
    return ct_datum_new(store, CT_STRING, text);
}

ct_datum *ct_datum_finish(ct_store *store, ct_buf *text) {
    if (!ct_store_charge(store, text->len))
        text->len = 0;
    return ct_datum_string(store, ct_buf_finish(text, store->arena));
}

ct_datum *ct_datum_bool(ct_store *store, bool is_true) {
    return ct_datum_new(store, CT_BOOL, is_true ? CT_STR("true") : CT_STR("false"));
}

ct_datum *ct_datum_number(ct_store *store, double number) {
    const char *text = ct_arena_printf(store->arena, "%.16g", isfinite(number) ? number + 0.0 : 0);
    ct_datum *datum = ct_datum_new(store, CT_NUMBER, ct_str_of(text));
    datum->is_integer = true;
    return datum;
}

static int compare_keys(const void *a, const void *b) {
    return ct_str_compare(((const ct_item *)a)->key, ((const ct_item *)b)->key);
}

ct_datum *ct_datum_of_node(ct_store *store, const ct_node *node, bool keeps_nulls) {
    if (ct_node_type(node) == CT_NULL || !ct_store_charge(store, 0))
        return ct_datum_null(store);
    ct_datum *datum = ct_datum_new(store, ct_node_type(node), ct_node_text(node));
    const ct_node *kid = NULL;
    CT_EACH(kid, node) {
        bool is_entry = node->type == CT_MAP;
        if (keeps_nulls || !is_entry || kid->type != CT_NULL)
            CT_PUSH(store->arena, datum->items->list,
                    (ct_item){is_entry ? ct_node_key(kid) : CT_STR(""),
                              ct_datum_of_node(store, kid, keeps_nulls || !is_entry)});
    }
    if (node->type == CT_MAP)
        CT_SORT(datum->items->list, compare_keys);
    return datum;
}

ct_datum *ct_datum_doubted(ct_store *store, ct_datum *datum, const ct_doubt *doubt) {
    if (!doubt)
        return datum;
    ct_datum *copy = ct_datum_null(store);
    *copy = *datum;
    copy->doubt = ct_doubt_heavier(datum->doubt, doubt);
    copy->sure_len = 0;
    return copy;
}

/* Of the first entry whose key is not below this one. */
static size_t position(const ct_items *items, ct_str key) {
    CT_BISECT(at, items->list.len, ct_str_compare(items->list.at[at].key, key) < 0);
    return at;
}

ct_item *ct_datum_find(const ct_datum *map, ct_str key) {
    if (map->type != CT_MAP)
        return NULL;
    size_t at = position(map->items, key);
    bool has = at < map->items->list.len && ct_str_equal(map->items->list.at[at].key, key);
    return has ? &map->items->list.at[at] : NULL;
}

ct_datum *ct_datum_field(ct_store *store, ct_datum *map, ct_str key) {
    /* A text that stands in for a map stands in for any part of it. */
    if (map->doubt && map->type == CT_STRING)
        return map;
    const ct_item *entry = ct_datum_find(map, key);
    return ct_datum_doubted(store, entry ? entry->datum : ct_datum_null(store), map->doubt);
}

void ct_datum_put(ct_store *store, ct_datum *map, ct_str key, ct_datum *entry) {
    ct_item *known = ct_datum_find(map, key);
    if (known)
        known->datum = entry;
    if (known || map->type != CT_MAP)
        return;
    ct_items *items = map->items;
    size_t at = position(items, key);
    size_t later = items->list.len - at;
    ct_store_charge(store, later + 4 * sizeof(ct_item));
    CT_PUSH(store->arena, items->list, (ct_item){0});
    memmove(items->list.at + at + 1, items->list.at + at, later * sizeof(ct_item));
    items->list.at[at] = (ct_item){key, entry};
}

void ct_datum_remove(ct_store *store, ct_datum *map, ct_str key) {
    ct_item *entry = ct_datum_find(map, key);
    if (!entry)
        return;
    size_t later = --map->items->list.len - (size_t)(entry - map->items->list.at);
    ct_store_charge(store, later);
    memmove(entry, entry + 1, later * sizeof *entry);
}

void ct_datum_push(ct_store *store, ct_datum *list, ct_datum *item) {
    if (list->type == CT_SEQ && ct_store_charge(store, 4 * sizeof(ct_item)))
        CT_PUSH(store->arena, list->items->list, (ct_item){CT_STR(""), item});
}

const ct_doubt *ct_datum_doubt(const ct_datum *datum) {
    return ct_doubt_heavier(datum->doubt, datum->items ? datum->items->doubt : NULL);
}

bool ct_datum_is_true(const ct_datum *datum) {
    if (datum->type == CT_BOOL)
        return ct_str_is(datum->text, "true");
    if (datum->type == CT_NUMBER)
        return ct_datum_as_number(datum) != 0;
    return datum->text.len || ct_datum_count(datum);
}

double ct_datum_as_number(const ct_datum *datum) {
    char digits[40] = {0};
    if (datum->type == CT_BOOL)
        return ct_str_is(datum->text, "true");
    if (!datum->text.len || datum->text.len >= sizeof digits)
        return 0;
    memcpy(digits, datum->text.ptr, datum->text.len);
    char *end = NULL;
    double number = strtod(digits, &end);
    return *end || !isfinite(number) ? 0 : number;
}

/* A map may hold itself, so the walk is bounded. */
static size_t weigh(const ct_datum *datum, size_t depth, size_t *visits) {
    enum { MOST_DEPTH = 64, MOST_VISITS = 20000, PUNCTUATION = 4 };
    size_t sum = datum->text.len;
    if (!datum->items || datum->items->kind == CT_CONTEXT || datum->items->kind == CT_ALL_FILES)
        return sum;
    for (size_t i = 0; i < datum->items->list.len && depth < MOST_DEPTH && *visits < MOST_VISITS;
         i++) {
        const ct_item *item = &datum->items->list.at[i];
        ++*visits;
        sum += item->key.len + PUNCTUATION + weigh(item->datum, depth + 1, visits);
    }
    return sum;
}

size_t ct_datum_weight(ct_store *store, const ct_datum *datum) {
    size_t visits = 0;
    size_t weight = weigh(datum, 0, &visits);
    ct_store_charge(store, visits * sizeof(void *));
    return weight;
}
