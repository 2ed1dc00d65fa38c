/* What one version's schema drops from an object that is valid in another. Without a webhook, a
 * conversion changes only `apiVersion`, and the server then prunes by the schema of the version in
 * which it stores or serves the object. This is a part of the proof in looser.h. */
#ifndef CT_LOOSEN_CROSS_PRUNING_H
#define CT_LOOSEN_CROSS_PRUNING_H

#include "base/table.h"
#include "manifest/node.h"

/* Each table gives the node of such another version, by the ct_node_address() of a schema. */
typedef struct ct_cross_pruning {
    ct_table of_keys; /* the schema drops fields that it does not declare */
    ct_table within;  /* it, or one below it, drops those or a null */
} ct_cross_pruning;

/* `root` is a schema in the tree of its CRD, whose other versions are found by `parent` pointers.
 * `version` is the node of its version in the CRD that replaces that one, or NULL. */
ct_cross_pruning ct_cross_pruning_of(ct_arena *arena, const ct_node *root, const ct_node *version);

#endif
