#include "usage/field_trie.h"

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
    (*link)->key = ct_str_copy(arena, key);
    return *link;
}

ct_sighting *ct_field_trie_sighting(const ct_field_trie *trie, ct_str version) {
    ct_sighting *sighting = trie ? trie->sightings : NULL;
    while (sighting && !ct_str_is(version, sighting->version))
        sighting = sighting->next;
    return sighting;
}

static ct_sighting *sight(ct_arena *arena, ct_field_trie *trie, const ct_node *value,
                          const ct_origin *origin) {
    ct_sighting **link = &trie->sightings;
    while (*link && !ct_str_is(origin->version, (*link)->version))
        link = &(*link)->next;
    if (!*link) {
        *link = CT_NEW(arena, ct_sighting);
        **link = (ct_sighting){.version = ct_arena_copy(arena, origin->version),
                               .set_at = ct_use_place(origin->site, value)};
    }
    return *link;
}

static void note_omission(ct_sighting *sighting, ct_place place) {
    sighting->omitted_at = sighting->omitted_at.file ? sighting->omitted_at : place;
}

void ct_field_trie_mention(ct_arena *arena, ct_field_trie *trie, const ct_origin *origin) {
    ct_sighting *sighting = sight(arena, trie, NULL, origin);
    if (!sighting->visits)
        note_omission(sighting, origin->site.place);
}

void ct_field_trie_add(ct_arena *arena, ct_field_trie *trie, const ct_node *value,
                       const ct_origin *origin) {
    /* Where the schema has an object or a list, a string is a placeholder for one. */
    trie->whole |= ct_node_type(value) == CT_STRING || ct_node_is_dynamic(value);
    ct_sighting *own = sight(arena, trie, value, origin);
    own->visits++;
    const ct_node *kid = NULL;
    CT_EACH(kid, value) {
        ct_str key = ct_node_key(kid);
        bool is_any = value->type == CT_SEQ || memchr(key.ptr, '{', key.len);
        ct_field_trie *child =
            is_any ? ct_field_trie_any(arena, trie) : ct_field_trie_child(arena, trie, key);
        ct_sighting *inner = sight(arena, child, kid, origin);
        if (!inner->visits && own->visits > 1)
            note_omission(inner, own->set_at);
        /* A null is dropped, and then defaulted. */
        inner->visit_of_owner = kid->type == CT_NULL ? 0 : own->visits;
        ct_field_trie_add(arena, child, kid, origin);
    }
    for (ct_field_trie *child = trie->first_child; child; child = child->next_sibling) {
        ct_sighting *inner = ct_field_trie_sighting(child, origin->version);
        if (inner && inner->visit_of_owner != own->visits && !inner->omitted_at.file)
            inner->omitted_at = ct_use_place(origin->site, value);
    }
}
