/* An object in little memory, for when its document is gone: its JSON, and about two bytes a node
 * for the line and column where each was written. */
#ifndef CT_COMPARE_SNAPSHOT_H
#define CT_COMPARE_SNAPSHOT_H

#include "manifest/read.h"

typedef struct ct_snapshot {
    ct_str json, places;
    const char *file;
} ct_snapshot;

/* If `like`, which may be NULL, has the same JSON, the result shares that and has no places: it is
 * then good for a comparison with `like` alone.
 * With `digests`, each node that the model has flagged as documentation becomes a short string: a
 * hash of it, and its size. */
ct_snapshot ct_snapshot_take(ct_arena *arena, const ct_node *node, bool digests,
                             ct_locator *locator, const char *file, const ct_snapshot *like);

typedef struct ct_placed_tree {
    const ct_node *root;
    ct_str json;
    CT_VEC(ct_place) places; /* by each node's `mark` */
} ct_placed_tree;

ct_placed_tree ct_snapshot_open(ct_arena *arena, const ct_snapshot *snapshot);

static inline ct_place ct_placed_at(const ct_placed_tree *tree, const ct_node *node) {
    return tree->places.at[node->mark];
}

static inline ct_str ct_placed_json(const ct_placed_tree *tree, const ct_node *node) {
    return ct_str_slice(tree->json, node->start, node->end);
}

/* The bytes of JSON that an entry of an opened snapshot stood for, with its key and a comma; 0 for
 * NULL. The tree's model must have been built, since that tells digests from other strings. */
int64_t ct_snapshot_entry_bytes(const ct_node *entry);

#endif
