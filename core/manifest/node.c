#include "manifest/node.h"

#include "manifest/decode.h"

enum { LARGE_MAP = 24 };

ct_str ct_node_text(const ct_node *node) {
    if (!node || node->type >= CT_SEQ)
        return CT_STR("");
    if (node->flags & CT_NODE_ENCODED)
        ct_decode_scalar(ct_node_mutable(node));
    return (ct_str){node->text, node->len};
}

ct_str ct_node_string(const ct_node *node) {
    return ct_node_type(node) == CT_STRING ? ct_node_text(node) : CT_STR("");
}

static const ct_node *search(ct_node *const *sorted, size_t count, ct_str key) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        int order = ct_str_compare(ct_node_key(sorted[middle]), key);
        if (order == 0)
            return sorted[middle];
        if (order < 0)
            low = middle + 1;
        else
            count = middle;
    }
    return NULL;
}

/* The index has two slots for each kid. Each holds a kid's position plus one, or 0. */
static uint32_t *slot_for(const ct_node *map, ct_str key) {
    uint32_t *slots = (uint32_t *)(map->kids + map->len);
    size_t count = 2 * (size_t)map->len;
    size_t at = ct_str_hash(key) % count;
    while (slots[at] && !ct_str_equal(ct_node_key(map->kids[slots[at] - 1]), key))
        at = at + 1 < count ? at + 1 : 0;
    return &slots[at];
}

/* It is not inlined, so that the search of a small map needs no stack frame. */
__attribute__((noinline)) static const ct_node *get_from_large(const ct_node *map, ct_str key) {
    if (map->flags & CT_NODE_SORTED)
        return search(map->kids, map->len, key);
    uint32_t slot = *slot_for(map, key);
    return slot ? map->kids[slot - 1] : NULL;
}

const ct_node *ct_node_get(const ct_node *map, ct_str key) {
    if (ct_node_type(map) != CT_MAP)
        return NULL;
    if (map->len > LARGE_MAP && map->flags & (CT_NODE_SORTED | CT_NODE_INDEXED))
        return get_from_large(map, key);
    for (size_t i = 0, count = map->len; i < count; i++)
        if (map->kids[i]->key_len == key.len &&
            ct_str_same((ct_str){map->kids[i]->key, key.len}, key))
            return map->kids[i];
    return NULL;
}

bool ct_node_is_empty(const ct_node *node) {
    switch (ct_node_type(node)) {
    case CT_NULL:
        return true;
    case CT_BOOL:
        return !ct_node_is_true(node);
    case CT_NUMBER:
        return false;
    case CT_STRING:
        return ct_node_length(node) == 0;
    default:
        return node->len == 0;
    }
}

bool ct_node_has_item(const ct_node *list, ct_str text) {
    const ct_node *item = NULL;
    CT_EACH(item, list) {
        if (ct_str_equal(ct_node_text(item), text))
            return true;
    }
    return false;
}

size_t ct_node_position(const ct_node *item) {
    ct_node *const *items = item->parent->kids;
    /* The copies below an alias all stand at one place in the text, but side by side in memory. */
    if (item->parent->style == CT_STYLE_ALIAS)
        return (size_t)(item - items[0]);
    size_t low = 0;
    for (size_t high = item->parent->len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (items[middle]->entry < item->entry)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool have_equal_kids(const ct_node *a, const ct_node *b);

static inline bool is_equal(const ct_node *a, const ct_node *b) {
    if (a == b || a->type != b->type)
        return a == b;
    if (a->type >= CT_SEQ)
        return a->len == b->len && have_equal_kids(a, b);
    if ((a->flags | b->flags) & CT_NODE_ENCODED)
        return (a->flags & b->flags & CT_NODE_ENCODED && ct_decode_alike(a, b)) ||
               (ct_node_length(a) == ct_node_length(b) &&
                ct_str_equal(ct_node_text(a), ct_node_text(b)));
    return ct_str_same((ct_str){a->text, a->len}, (ct_str){b->text, b->len});
}

static bool have_equal_kids(const ct_node *a, const ct_node *b) {
    for (size_t i = 0; i < a->len; i++) {
        const ct_node *kid = a->kids[i];
        const ct_node *twin = b->kids[i];
        if (a->type == CT_MAP && !ct_str_same(ct_node_key(kid), (ct_str){twin->key, twin->key_len}))
            twin = ct_node_get(b, ct_node_key(kid));
        if (!twin || !is_equal(kid, twin))
            return false;
    }
    return true;
}

bool ct_node_equal(const ct_node *a, const ct_node *b) {
    return a && b ? is_equal(a, b) : ct_node_type(a) == ct_node_type(b);
}

uint64_t ct_node_hash(const ct_node *node) {
    ct_type type = ct_node_type(node);
    if (type == CT_NULL)
        return 1;
    if (type < CT_SEQ)
        return ct_str_hash(ct_node_text(node)) + type;
    uint64_t hash = type;
    for (size_t i = 0; i < node->len; i++) {
        const ct_node *kid = node->kids[i];
        hash += ct_hash_mix(ct_node_hash(kid), type == CT_MAP ? ct_str_hash(ct_node_key(kid)) : i);
    }
    return hash;
}

void ct_node_index(ct_node *map, ct_arena *arena) {
    map->flags &= ~CT_NODE_INDEXED;
    if (map->type != CT_MAP || map->len <= LARGE_MAP || map->flags & CT_NODE_SORTED)
        return;
    size_t bytes = map->len * sizeof(ct_node *);
    size_t index_bytes = 2 * sizeof(uint32_t) * map->len;
    map->kids = memcpy(ct_arena_zeroed(arena, bytes + index_bytes), map->kids, bytes);
    map->flags |= CT_NODE_INDEXED;
    /* Backwards, so that of equal keys the first is found, as in a small map. */
    for (uint32_t i = map->len; i > 0; i--)
        *slot_for(map, ct_node_key(map->kids[i - 1])) = i;
}
