/* The fields that the objects of one kind set, merged into one tree. It grows with the variety of
 * the objects, not with their number. A zeroed node is an empty trie. */
#ifndef CT_USAGE_FIELD_TRIE_H
#define CT_USAGE_FIELD_TRIE_H

#include "manifest/read.h"

/* Where the objects of one version first set a field, and first leave it out. */
typedef struct ct_sighting {
    const char *version;
    ct_place set_at;
    ct_place omitted_at;   /* a map that could hold it and does not; no `file` if there is none */
    size_t visits;         /* by the values that set it */
    size_t visit_of_owner; /* the last in which the field above had this one */
    struct ct_sighting *next;
} ct_sighting;

typedef struct ct_field_trie {
    ct_str key;
    struct ct_field_trie *first_child, *next_sibling;
    struct ct_field_trie *any; /* under every key or index: a list's items, or `[*]` */
    ct_sighting *sightings;
    bool whole; /* anything below it may be set */
} ct_field_trie;

/* A document, or a part of one. */
typedef struct ct_use_site {
    ct_place place;
    ct_locator *locator; /* if not NULL, it gives each node a place of its own in that file */
} ct_use_site;

/* `node` may be NULL. */
static inline ct_place ct_use_place(ct_use_site site, const ct_node *node) {
    return site.locator && node ? ct_locate(site.locator, site.place.file, node->entry)
                                : site.place;
}

/* Where evidence stands, and which version it is of. */
typedef struct ct_origin {
    ct_str version;
    ct_use_site site;
} ct_origin;

/* Each finds a child, or adds it. */
ct_field_trie *ct_field_trie_child(ct_arena *arena, ct_field_trie *trie, ct_str key);
ct_field_trie *ct_field_trie_any(ct_arena *arena, ct_field_trie *trie);

/* NULL if no object of that version has the field, and for a NULL trie. */
ct_sighting *ct_field_trie_sighting(const ct_field_trie *trie, ct_str version);

/* Adds all that `value` holds. A key with a placeholder stands for any. */
void ct_field_trie_add(ct_arena *arena, ct_field_trie *trie, const ct_node *value,
                       const ct_origin *origin);
/* Notes that a patch names the field. It may set it, or find nothing to copy. */
void ct_field_trie_mention(ct_arena *arena, ct_field_trie *trie, const ct_origin *origin);

#endif
