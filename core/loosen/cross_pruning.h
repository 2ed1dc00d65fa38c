/* What one version's schema drops from an object that is valid in another. Without a webhook, a
 * conversion changes only `apiVersion`, and the server then prunes by the schema of the version in
 * which it stores or serves the object. It serves the proof in looser.h, and version_losses.h. */
#ifndef CT_LOOSEN_CROSS_PRUNING_H
#define CT_LOOSEN_CROSS_PRUNING_H

#include "base/table.h"
#include "schema/pair.h"

/* Each table gives the node of such another version, by the ct_node_address() of a schema. */
typedef struct ct_cross_pruning {
    ct_table of_keys; /* the schema drops fields that it does not declare */
    ct_table within;  /* it, or one below it, drops those or a null */
} ct_cross_pruning;

/* `root` is a schema in the tree of its CRD, whose other versions are found by `parent` pointers.
 * `version` is the node of its version in the CRD that replaces that one, or NULL. */
ct_cross_pruning ct_cross_pruning_of(ct_arena *arena, const ct_node *root, const ct_node *version);

/* `at` has the holder's schema as `before`, and lasts for the call. With `is_whole`, the field
 * there is dropped. Otherwise its value loses the keys that the pruner does not declare. */
typedef void ct_drop_handler(void *context, const ct_schema_pair *at, bool is_whole);

/* Gives the handler the outermost fields that one root schema takes and another drops. */
void ct_each_dropped_field(const ct_node *holder, const ct_node *pruner, ct_drop_handler *handler,
                           void *context);

#endif
