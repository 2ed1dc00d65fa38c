/* The fields that the objects of one kind set, merged into one tree. It grows with the variety of
 * the objects, not with their number. A zeroed node is an empty trie. */
#ifndef CT_CRD_FIELD_TRIE_H
#define CT_CRD_FIELD_TRIE_H

#include "manifest/node.h"

typedef struct ct_field_trie {
    ct_str key;
    struct ct_field_trie *first_child, *next_sibling;
    struct ct_field_trie *any; /* under every key or index: a list's items, or `[*]` */
    bool whole;                /* anything below it may be set */
} ct_field_trie;

/* Each finds a child, or adds it. */
ct_field_trie *ct_field_trie_child(ct_arena *arena, ct_field_trie *trie, ct_str key);
ct_field_trie *ct_field_trie_any(ct_arena *arena, ct_field_trie *trie);

/* Adds all that `value` holds. A key with a placeholder stands for any. */
void ct_field_trie_add(ct_arena *arena, ct_field_trie *trie, const ct_node *value);

#endif
