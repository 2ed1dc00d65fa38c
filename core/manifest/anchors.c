#include "manifest/anchors.h"

ct_anchor *ct_anchors_open(ct_anchors *anchors, const char *name, const ct_node *node) {
    if (!name)
        return NULL;
    ct_arena *arena = anchors->tree->arena;
    ct_anchor *anchor = CT_NEW(arena, ct_anchor);
    anchor->node = node;
    anchor->name = ct_str_of(ct_arena_strdup(arena, name));
    *ct_table_put(&anchors->by_name, arena, anchor->name) = anchor;
    if (anchors->tree->actions.len)
        CT_PUSH(arena, anchors->tree->anchors, anchor);
    return anchor;
}

void ct_anchors_close(ct_anchor *anchor) {
    if (anchor)
        anchor->closed = true;
}

/* kubectl's rule: aliases may make 99% of a small document, and ever less of a large one. */
static bool is_excessive(const ct_anchors *anchors) {
    const ct_tree *tree = anchors->tree;
    double copied = (double)(anchors->copied_nodes + anchors->copied_keys);
    double all =
        (double)(tree->nodes + anchors->keys + anchors->copied_keys + tree->aliases.len + 2);
    double large = all <= 4e5 ? 0 : all >= 4e6 ? 1 : (all - 4e5) / 3.6e6;
    return all > 1000 && copied / all > 0.99 - 0.89 * large;
}

/* Fills `node`, whose place is set. */
static ct_node *copy(ct_anchors *anchors, const ct_node *from, ct_node *node, size_t depth) {
    ct_tree *tree = anchors->tree;
    size_t start = node->start;
    anchors->copied_bytes += from->key_len + ct_node_text(from).len;
    if (++anchors->copied_nodes > CT_MAX_ALIAS_NODES || anchors->copied_bytes > CT_MAX_ALIAS_BYTES)
        return ct_tree_fail(tree, start, "aliases expand past the limit of %d values or %d MiB",
                            CT_MAX_ALIAS_NODES, CT_MAX_ALIAS_BYTES >> 20);
    node->type = from->type;
    if (is_excessive(anchors))
        return ct_tree_fail(tree, start,
                            "aliases expand past kubectl's limit on their share of a document");
    if (from->type < CT_SEQ) {
        ct_node_set_text(node, ct_node_text(from));
        return node;
    }
    if (!ct_tree_within_limits(tree, depth + 1, start))
        return NULL;
    size_t base = tree->stack.len;
    /* Side by side, for ct_node_position(). */
    ct_node *kids = ct_arena_take(tree->arena, from->len * sizeof *kids);
    for (size_t i = 0; i < from->len; i++) {
        anchors->copied_keys += from->type == CT_MAP;
        kids[i] = *node;
        kids[i].key = from->kids[i]->key;
        kids[i].key_len = from->kids[i]->key_len;
        tree->nodes++;
        if (!copy(anchors, from->kids[i], &kids[i], depth + 1))
            return NULL;
        ct_tree_push(tree, &kids[i]);
    }
    return ct_tree_close(tree, node, base);
}

ct_node *ct_anchors_expand(ct_anchors *anchors, const char *name, size_t start, size_t end,
                           size_t depth) {
    ct_tree *tree = anchors->tree;
    ct_anchor *anchor = ct_table_get(&anchors->by_name, ct_str_of(name));
    /* The messages leave the name out, since it may be a password that lacks its quotes. */
    if (!anchor)
        return ct_tree_fail(
            tree, start,
            "this `*` names an unknown anchor; quote the value if it is text (anchors do not cross `---`)");
    if (!anchor->closed)
        return ct_tree_fail(tree, start, "this alias lies inside its own anchor");
    ct_node *node = ct_tree_node(tree, CT_NULL, CT_STYLE_ALIAS, start);
    node->end = (uint32_t)end;
    if (!copy(anchors, anchor->node, node, depth))
        return NULL;
    anchor->aliases++;
    CT_PUSH(tree->arena, tree->aliases, (ct_alias){node, anchor->node, anchor});
    return node;
}
