#include "schema/structural.h"

#include "base/str.h"

/* By length first, which settles most comparisons without reading the text. */
static int compare_names(ct_str a, ct_str b) {
    if (a.len != b.len || !a.len)
        return CT_ORDER(a.len, b.len);
    return *a.ptr != *b.ptr ? CT_ORDER(*a.ptr, *b.ptr) : memcmp(a.ptr, b.ptr, a.len);
}

int ct_property_order(const void *a, const void *b) {
    return compare_names(((const ct_property *)a)->name, ((const ct_property *)b)->name);
}

const ct_property *ct_structural_find(const ct_structural *object, ct_str name) {
    for (size_t low = 0, high = object ? object->property_count : 0; low < high;) {
        size_t middle = (low + high) / 2;
        if (ct_str_same(object->properties[middle].name, name))
            return &object->properties[middle];
        if (compare_names(object->properties[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

ct_item_index ct_item_index_new(ct_arena *arena, const ct_node *keys, size_t room) {
    size_t size = 2;
    while (size < 2 * room)
        size *= 2;
    return (ct_item_index){keys, CT_NEW_ARRAY(arena, const ct_node *, size), size - 1};
}

static bool are_same(const ct_node *keys, const ct_node *a, const ct_node *b) {
    const ct_node *key = NULL;
    CT_EACH(key, keys) {
        const ct_node *of_a = ct_node_get(a, ct_node_text(key));
        const ct_node *of_b = ct_node_get(b, ct_node_text(key));
        if (!of_a != !of_b || !ct_node_equal(of_a, of_b))
            return false;
    }
    return keys || ct_node_equal(a, b);
}

const ct_node **ct_item_slot(const ct_item_index *index, const ct_node *item) {
    uint64_t hash = index->keys ? 0 : ct_node_hash(item);
    const ct_node *key = NULL;
    CT_EACH(key, index->keys) {
        hash = ct_hash_mix(hash, ct_node_hash(ct_node_get(item, ct_node_text(key))));
    }
    while (index->slots[hash & index->mask] &&
           !are_same(index->keys, index->slots[hash & index->mask], item))
        hash++;
    return &index->slots[hash & index->mask];
}

static bool names_secret(ct_str name) {
    return ct_str_any(name, ct_str_has_nocase,
                      CT_WORDS("pass", "pwd", "secret", "token", "credential", "private", "auth",
                               "bearer", "connectionstring", "dsn", "webhook", "stringdata",
                               "license")) ||
           ct_str_any(name, ct_str_ends, CT_WORDS("PW", "Pw", "PAT", "PIN", "Pin")) ||
           ct_str_among(name, CT_WORDS("pw", "pat", "pin")) ||
           (ct_str_has_nocase(name, "key") && !ct_str_is(name, "topologyKey"));
}

/* As a generated token does: a long run of letters and digits, which has both. */
static bool looks_random(ct_str text) {
    enum { LEAST_RUN = 16 };
    size_t letters = 0;
    size_t digits = 0;
    for (size_t i = 0; i < text.len && !(letters && digits && letters + digits >= LEAST_RUN); i++) {
        bool goes_on = ct_is_alpha(text.ptr[i]) || ct_is_digit(text.ptr[i]);
        letters = goes_on ? letters + ct_is_alpha(text.ptr[i]) : 0;
        digits = goes_on ? digits + ct_is_digit(text.ptr[i]) : 0;
    }
    return letters && digits && letters + digits >= LEAST_RUN;
}

bool ct_may_be_secret(const ct_structural *schema, const ct_node *scalar) {
    ct_str text = ct_node_text(scalar);
    if ((schema && schema->is_password) || ct_str_has(text, "-----BEGIN") ||
        (ct_str_has(text, ":") && ct_str_has(text, "@")) ||
        (ct_str_any(text, ct_str_has, CT_WORDS("=", ":", " ")) &&
         (names_secret(text) || ct_str_has(text, "hooks."))) ||
        looks_random(text))
        return true;
    /* These say where a secret is, and not what it is. */
    if (ct_str_among(ct_node_key(scalar), CT_WORDS("name", "namespace", "kind", "type")))
        return false;
    for (const ct_node *each = scalar; each; each = each->parent) {
        /* As in `{name: DB_PASSWORD, value: ...}`. */
        bool is_named = ct_str_is(ct_node_key(each), "value") &&
                        names_secret(ct_node_string(CT_GET(each->parent, "name")));
        if (is_named || names_secret(ct_node_key(each)))
            return true;
    }
    return false;
}
