/* Anchors and aliases of one document. An alias becomes a copy of what it names, so that the
 * rest of the program sees a plain tree; the copies are bounded in count, bytes and depth. */
#ifndef CT_MANIFEST_ANCHORS_H
#define CT_MANIFEST_ANCHORS_H

#include "base/table.h"
#include "manifest/tree.h"

typedef struct ct_anchors {
    ct_tree *tree;
    ct_table by_name;
    size_t copied_nodes, copied_keys, copied_bytes;
    size_t keys; /* as written; the reader counts them */
} ct_anchors;

/* A node may be named once it is closed. Both take NULL, for a node without an anchor. */
ct_anchor *ct_anchors_open(ct_anchors *anchors, const char *name, const ct_node *node);
void ct_anchors_close(ct_anchor *anchor);
/* The copy for the alias written at [start, end), `depth` levels down. NULL on an error. */
ct_node *ct_anchors_expand(ct_anchors *anchors, const char *name, size_t start, size_t end,
                           size_t depth);

#endif
