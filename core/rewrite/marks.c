#include "rewrite/marks.h"

static void mark(ct_marks *marks, ct_node *node, uint32_t value) {
    if (node->mark == CT_MARK_NONE)
        CT_PUSH(marks->tree->arena, marks->marked, node);
    node->mark = value;
}

/* A duplicate or a merged entry of the same key would take the place of a removed one. */
static void remove_same_key(ct_marks *marks, const ct_node *holder, ct_str key) {
    ct_written written = ct_node_written(holder);
    for (size_t i = 0; i < written.count; i++) {
        ct_node *entry = written.entries[i];
        if (holder->type == CT_SEQ || entry->flags & CT_NODE_MERGE)
            remove_same_key(marks, entry, key);
        else if (ct_str_equal(ct_node_key(entry), key))
            mark(marks, entry, CT_MARK_REMOVED);
    }
}

ct_marks ct_marks_set(ct_tree *tree, ct_edits edits) {
    ct_marks marks = {
        .tree = tree, .edits = edits.at, .everywhere = tree->irregular || tree->aliases.len};
    for (size_t i = 0; i < edits.len; i++) {
        ct_node *node = ct_node_mutable(edits.at[i].node);
        if (!edits.at[i].replacement)
            mark(&marks, node, CT_MARK_REMOVED);
        else if (node->mark <= CT_MARK_BELOW)
            mark(&marks, node, CT_MARK_REPLACED + (uint32_t)i);
        if (!edits.at[i].replacement && node->parent && node->parent->written)
            remove_same_key(&marks, node->parent, ct_node_key(node));
        for (node = node->parent; node && node->mark == CT_MARK_NONE; node = node->parent)
            mark(&marks, node, CT_MARK_BELOW);
    }
    return marks;
}

void ct_marks_clear(ct_marks *marks) {
    while (marks->marked.len)
        marks->marked.at[--marks->marked.len]->mark = CT_MARK_NONE;
}

bool ct_marks_overridden(const ct_node *node) {
    for (node = node->parent; node; node = node->parent)
        if (node->mark >= CT_MARK_REMOVED)
            return true;
    return false;
}

static ct_node *clone(ct_arena *arena, const ct_node *node) {
    ct_node *copy = CT_COPY(arena, *node);
    copy->mark = CT_MARK_NONE;
    return copy;
}

/* What the edits leave of the entries of `map` whose key branches repeat. `after` is what they
 * leave of the map, which has one of those for each key already. */
static const ct_written *intended_branches(const ct_marks *marks, const ct_node *map,
                                           const ct_node *after) {
    ct_arena *arena = marks->tree->arena;
    ct_written *left = CT_NEW(arena, ct_written);
    left->entries = CT_NEW_ARRAY(arena, ct_node *, map->written->count);
    for (size_t i = 0; i < map->written->count; i++) {
        const ct_node *entry = map->written->entries[i];
        if (!(entry->flags & CT_NODE_REPEATED) || ct_is_removed(entry))
            continue;
        ct_str key = ct_node_key(entry);
        left->entries[left->count++] =
            ct_node_mutable(ct_node_get(map, key) == entry ? ct_node_get(after, key)
                                                           : ct_marks_intended(marks, entry));
    }
    return left;
}

const ct_node *ct_marks_intended(const ct_marks *marks, const ct_node *node) {
    ct_arena *arena = marks->tree->arena;
    const ct_node *replacement = ct_marks_replacement(marks, node);
    if (replacement) {
        ct_node *copy = clone(arena, replacement);
        copy->key = node->key;
        copy->key_len = node->key_len;
        copy->entry = node->entry;
        copy->flags &= ~CT_NODE_SIMPLE_KEY;
        return copy;
    }
    if (node->type < CT_SEQ || (node->mark == CT_MARK_NONE && !marks->everywhere))
        return node;
    ct_node *copy = clone(arena, node);
    copy->kids = ct_arena_take(arena, (node->len + 1) * sizeof(ct_node *)); /* one addition */
    copy->len = 0;
    copy->json_bytes = 0;
    copy->written = NULL;
    for (size_t i = 0; i < node->len; i++) {
        ct_node *kid = node->kids[i];
        if (kid->mark == CT_MARK_NONE && !marks->everywhere)
            copy->kids[copy->len++] = kid;
        else if (!ct_is_removed(kid))
            copy->kids[copy->len++] = ct_node_mutable(ct_marks_intended(marks, kid));
        const ct_node *addition = ct_marks_addition(marks, kid);
        if (addition) {
            copy->kids[copy->len++] = ct_node_mutable(addition);
            copy->flags &= ~CT_NODE_SORTED;
        }
    }
    if (copy->flags & CT_NODE_INDEXED)
        ct_node_index(copy, arena);
    if (node->written && marks->tree->actions.len)
        copy->written = intended_branches(marks, node, copy);
    return copy;
}

const ct_node *ct_edits_intended(ct_tree *tree, ct_edits edits, const ct_node *node) {
    ct_marks marks = ct_marks_set(tree, edits);
    node = ct_marks_intended(&marks, node);
    ct_marks_clear(&marks);
    return node;
}
