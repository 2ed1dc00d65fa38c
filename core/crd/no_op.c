/* Not listed, on purpose: `conversion: {strategy: None}` and `preserveUnknownFields: false`, which
 * are defaults too but overwrite an older value on upgrade. */
#include "crd/no_op.h"

#include <ctype.h>

static void add_if(ct_arena *arena, ct_nodes *found, const ct_node *node, bool is_no_op) {
    if (!node || !is_no_op || ct_node_is_dynamic(node))
        return;
    ct_node_mutable(node)->flags |= CT_NODE_NO_OP;
    CT_PUSH(arena, *found, node);
}

static bool is_false(const ct_node *node) {
    return ct_node_type(node) == CT_BOOL && !ct_node_is_true(node);
}

static void find_in_names(ct_arena *arena, ct_nodes *found, const ct_crd *crd) {
    const ct_node *names = CT_GET(crd->spec, "names");
    const ct_node *kind = CT_GET(names, "kind");
    if (!kind || ct_node_is_dynamic(kind))
        return;
    char *lower = ct_arena_copy(arena, crd->kind);
    for (char *c = lower; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    const ct_node *singular = CT_GET(names, "singular");
    add_if(arena, found, singular, ct_str_is(ct_node_string(singular), lower));
    const ct_node *list_kind = CT_GET(names, "listKind");
    ct_str written = ct_node_string(list_kind);
    add_if(arena, found, list_kind,
           ct_str_ends(written, "List") &&
               ct_str_equal(ct_str_slice(written, 0, written.len - 4), crd->kind));
}

static void find_in_schema(ct_arena *arena, ct_nodes *found, const ct_schema *schema) {
    static const char *const flags[] = {"nullable", "uniqueItems", "exclusiveMinimum",
                                        "exclusiveMaximum", NULL};
    static const char *const lists[] = {"required", "enum", "properties", NULL};
    const ct_node *entry = NULL;
    CT_EACH(entry, schema->node) {
        if (is_false(entry))
            add_if(arena, found, entry, ct_str_among(ct_node_key(entry), flags));
        else if (entry->type >= CT_SEQ && !entry->len)
            add_if(arena, found, entry, ct_str_among(ct_node_key(entry), lists));
    }
}

ct_nodes ct_crd_find_no_ops(ct_arena *arena, const ct_crd *crd) {
    ct_nodes found = {0};
    const ct_node *created = CT_GET(CT_GET(crd->node, "metadata"), "creationTimestamp");
    add_if(arena, &found, created, ct_node_type(created) == CT_NULL);
    find_in_names(arena, &found, crd);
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
