#include "crd/field_trie.h"

/* More keys than this are a map's, such as the names of a workflow's pods. The rest are merged,
 * which can only make more fields count as set. */
enum { MOST_KEYS = 256 };

ct_field_trie *ct_field_trie_any(ct_arena *arena, ct_field_trie *trie) {
    if (!trie->any)
        trie->any = CT_NEW(arena, ct_field_trie);
    return trie->any;
}

ct_field_trie *ct_field_trie_child(ct_arena *arena, ct_field_trie *trie, ct_str key) {
    ct_field_trie **link = &trie->first_child;
    size_t keys = 0;
    for (; *link; link = &(*link)->next_sibling, keys++)
        if (ct_str_equal((*link)->key, key))
            return *link;
    if (keys == MOST_KEYS)
        return ct_field_trie_any(arena, trie);
    *link = CT_NEW(arena, ct_field_trie);
    (*link)->key = (ct_str){ct_arena_copy(arena, key), key.len};
    return *link;
}

void ct_field_trie_add(ct_arena *arena, ct_field_trie *trie, const ct_node *value) {
    /* Where the schema has an object or a list, a string is a placeholder for one. */
    trie->whole |= ct_node_type(value) == CT_STRING || ct_node_is_dynamic(value);
    const ct_node *kid = NULL;
    CT_EACH(kid, value) {
        ct_str key = ct_node_key(kid);
        bool is_any = value->type == CT_SEQ || memchr(key.ptr, '{', key.len);
        ct_field_trie *child =
            is_any ? ct_field_trie_any(arena, trie) : ct_field_trie_child(arena, trie, key);
        ct_field_trie_add(arena, child, kid);
    }
}
