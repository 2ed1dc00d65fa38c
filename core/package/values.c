#include "package/values.h"

#include "manifest/tree.h"

static ct_node *with_key(ct_arena *arena, const ct_node *value, ct_str key) {
    ct_node_text(value); /* so that the copy needs no decoding */
    ct_node *entry = CT_COPY(arena, *value);
    ct_node_set_key(entry, key);
    return entry;
}

static int compare_keys(const void *a, const void *b) {
    return ct_str_compare(ct_node_key(*(ct_node *const *)a), ct_node_key(*(ct_node *const *)b));
}

static const ct_node *map_of(ct_arena *arena, ct_node **entries, size_t count) {
    ct_sort((void *)entries, count, sizeof(ct_node *), compare_keys);
    ct_node *map =
        CT_COPY(arena, (ct_node){.type = CT_MAP, .kids = entries, .len = (uint32_t)count});
    ct_node_index(map, arena);
    return map;
}

const ct_node *ct_values_merge(ct_arena *arena, const ct_node *over, const ct_node *under) {
    if (!over || (over->type == CT_NULL && ct_node_type(under) == CT_MAP))
        return under;
    if (over->type != CT_MAP || ct_node_type(under) != CT_MAP)
        return over;
    CT_VEC(ct_node *) entries = {0};
    const ct_node *entry = NULL;
    CT_EACH(entry, over) {
        ct_str key = ct_node_key(entry);
        const ct_node *old = entry->type == CT_MAP ? ct_node_get(under, key) : NULL;
        CT_PUSH(arena, entries, with_key(arena, ct_values_merge(arena, entry, old), key));
    }
    CT_EACH(entry, under) {
        if (!ct_node_get(over, ct_node_key(entry)))
            CT_PUSH(arena, entries, ct_node_mutable(entry));
    }
    return map_of(arena, entries.at, entries.len);
}

const ct_node *ct_values_merge_at(ct_arena *arena, ct_str key, const ct_node *value,
                                  const ct_node *under) {
    ct_node **entry = CT_NEW(arena, ct_node *);
    *entry = with_key(arena, value ? value : map_of(arena, NULL, 0), key);
    return ct_values_merge(arena, map_of(arena, entry, 1), under);
}

const ct_node *ct_values_without_nulls(ct_arena *arena, const ct_node *values) {
    if (ct_node_type(values) != CT_MAP)
        return values;
    CT_VEC(ct_node *) entries = {0};
    bool is_changed = false;
    const ct_node *entry = NULL;
    CT_EACH(entry, values) {
        const ct_node *left = ct_values_without_nulls(arena, entry);
        is_changed |= left != entry || entry->type == CT_NULL;
        if (entry->type != CT_NULL)
            CT_PUSH(arena, entries,
                    left == entry ? ct_node_mutable(entry)
                                  : with_key(arena, left, ct_node_key(entry)));
    }
    return is_changed ? map_of(arena, entries.at, entries.len) : values;
}

static const ct_node *value_at(const ct_node *values, ct_str path) {
    while (path.len && values)
        values = ct_node_get(values, ct_str_cut(&path, '.'));
    return values;
}

bool ct_values_enable(const ct_node *dependency, const ct_node *values, const ct_node *tags) {
    for (ct_str paths = ct_str_trim(ct_node_string(CT_GET(dependency, "condition"))); paths.len;) {
        const ct_node *value = value_at(values, ct_str_cut(&paths, ','));
        if (ct_node_type(value) == CT_BOOL)
            return ct_node_is_true(value);
    }
    bool has_false = false;
    const ct_node *tag = NULL;
    CT_EACH(tag, CT_GET(dependency, "tags")) {
        const ct_node *value = ct_node_get(tags, ct_node_text(tag));
        if (ct_node_is_true(value))
            return true;
        has_false |= ct_node_type(value) == CT_BOOL;
    }
    return !has_false;
}

static const ct_node *nested(ct_arena *arena, ct_str path, const ct_node *value) {
    ct_str key = ct_str_cut(&path, '.');
    value = path.len ? nested(arena, path, value) : value;
    return key.len ? ct_values_merge_at(arena, key, value, NULL) : value;
}

const ct_node *ct_values_imported(ct_arena *arena, const ct_node *dependency,
                                  const ct_node *values) {
    enum { LONGEST_PATH = 1000 };
    const ct_node *all = NULL;
    const ct_node *import = NULL;
    CT_EACH(import, CT_GET(dependency, "import-values")) {
        ct_str parent = ct_node_string(CT_GET(import, "parent"));
        const ct_node *child = import->type == CT_MAP
                                   ? value_at(values, ct_node_string(CT_GET(import, "child")))
                                   : value_at(CT_GET(values, "exports"), ct_node_text(import));
        if (ct_node_type(child) == CT_MAP && parent.len < LONGEST_PATH)
            all = ct_values_merge(arena, all, nested(arena, parent, child));
    }
    return all;
}
