/* Some defaults are not listed, on purpose. `conversion: {strategy: None}` and
 * `preserveUnknownFields: false` overwrite an older value on upgrade. Crossplane copies `singular`
 * and `listKind` into a definition where they have no default and cannot be changed. */
#include "crd/no_op.h"

static void add_if(ct_arena *arena, ct_nodes *found, const ct_node *node, bool is_no_op) {
    if (!node || !is_no_op || ct_node_is_dynamic(node))
        return;
    ct_node_mutable(node)->flags |= CT_NODE_NO_OP;
    CT_PUSH(arena, *found, node);
}

static bool is_false(const ct_node *node) {
    return ct_node_type(node) == CT_BOOL && !ct_node_is_true(node);
}

static void find_in_schema(ct_arena *arena, ct_nodes *found, const ct_schema *schema) {
    static const char *const flags[] = {"nullable", "uniqueItems", "exclusiveMinimum",
                                        "exclusiveMaximum", NULL};
    static const char *const lists[] = {"required", "enum", NULL};
    const ct_node *entry = NULL;
    CT_EACH(entry, schema->node) {
        if (is_false(entry))
            add_if(arena, found, entry, ct_str_among(ct_node_key(entry), flags));
        else if (entry->type == CT_SEQ && !entry->len)
            add_if(arena, found, entry, ct_str_among(ct_node_key(entry), lists));
        else if (entry->type == CT_MAP && !entry->len)
            add_if(arena, found, entry, ct_keyword_of(entry) == CT_KEY_PROPERTIES);
    }
}

ct_nodes ct_crd_find_no_ops(ct_arena *arena, const ct_crd *crd) {
    ct_nodes found = {0};
    const ct_node *created = CT_GET(CT_GET(crd->node, "metadata"), "creationTimestamp");
    add_if(arena, &found, created, ct_node_type(created) == CT_NULL);
    CT_EACH_VERSION(version, crd) {
        const ct_node *deprecated = CT_GET(version->node, "deprecated");
        add_if(arena, &found, deprecated, is_false(deprecated));
        const ct_node *column = NULL;
        CT_EACH(column, CT_GET(version->node, "additionalPrinterColumns")) {
            const ct_node *priority = CT_GET(column, "priority");
            add_if(arena, &found, priority,
                   ct_node_type(priority) == CT_NUMBER && ct_str_is(ct_node_text(priority), "0"));
        }
        if (!ct_version_stats(version)->omitted_bytes)
            continue;
        CT_EACH_SCHEMA(schema, version) {
            find_in_schema(arena, &found, schema);
        }
    }
    add_if(arena, &found, CT_GET(crd->node, "status"), true);
    return found;
}
