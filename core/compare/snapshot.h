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
 * then good for a comparison with `like` alone. */
ct_snapshot ct_snapshot_take(ct_arena *arena, const ct_node *node, ct_locator *locator,
                             const char *file, const ct_snapshot *like);

typedef struct ct_placed_tree {
    const ct_node *root;
    CT_VEC(ct_place) places; /* by each node's `mark` */
} ct_placed_tree;

ct_placed_tree ct_snapshot_open(ct_arena *arena, const ct_snapshot *snapshot);

#endif
