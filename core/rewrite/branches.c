#include "rewrite/branches.h"

#include "base/table.h"
#include "manifest/build.h"
#include "manifest/tree.h"

enum { MOST_BRANCHES = 32 }; /* each takes a model of the whole CRD */

static bool is_repeated(const ct_node *node) {
    return node->flags & CT_NODE_REPEATED;
}

static bool is_passed_over(const ct_node *node) {
    return is_repeated(node) && ct_node_get(node->parent, ct_node_key(node)) != node;
}

bool ct_branches_hide(const ct_node *node) {
    while (node && !is_passed_over(node))
        node = node->parent;
    return node != NULL;
}

/* `top` as it reads where `entry` is rendered. */
static const ct_node *with_entry(ct_arena *arena, const ct_node *top, const ct_node *entry) {
    ct_node *value = ct_node_mutable(entry);
    for (; entry && entry != top; entry = entry->parent) {
        const ct_node *holder = entry->parent;
        const ct_node *old = is_repeated(entry) ? ct_node_get(holder, ct_node_key(entry)) : entry;
        ct_node *copy = ct_build_sharing(arena, holder);
        for (size_t i = 0; i < copy->len; i++)
            copy->kids[i] = copy->kids[i] == old ? value : copy->kids[i];
        value = copy;
    }
    return value;
}

static bool may_be_legacy(const ct_crd *crd) {
    ct_written written = ct_node_written(crd->node);
    for (size_t i = 0; i < written.count; i++)
        if (ct_crd_is_legacy(&(ct_object){.api_version = ct_node_string(written.entries[i])}))
            return true;
    return crd->legacy;
}

static void add_branch(ct_arena *arena, const ct_crd *crd, const ct_node *entry,
                       ct_other_branches *found) {
    if (found->crds.len == MOST_BRANCHES) {
        found->unseen = found->unseen ? found->unseen : entry;
        return;
    }
    ct_crd *other = ct_crd_build(arena, with_entry(arena, crd->node, entry), may_be_legacy(crd));
    other->name = crd->name;
    CT_PUSH(arena, found->crds, other);
    CT_EACH_SCHEMA_OF_CRD(schema, other) {
        if (schema->node->entry >= entry->entry && schema->node->entry < entry->end)
            CT_PUSH(arena, found->schemas, schema);
    }
}

static void find_below(ct_arena *arena, const ct_crd *crd, const ct_node *node,
                       ct_other_branches *found) {
    ct_written written = ct_node_written(node);
    for (size_t i = 0; i < written.count; i++) {
        const ct_node *entry = written.entries[i];
        if (entry->type < CT_SEQ || entry->flags & (CT_NODE_MERGE | CT_NODE_DOC))
            continue;
        if (is_passed_over(entry))
            add_branch(arena, crd, entry, found);
        find_below(arena, crd, entry, found);
    }
}

ct_other_branches ct_branches_find(ct_arena *arena, const ct_crd *crd) {
    ct_other_branches found = {0};
    if (crd->document && crd->document->is_template)
        find_below(arena, crd, crd->node, &found);
    return found;
}

const ct_node *ct_branches_largest(ct_arena *arena, const ct_node *node) {
    if (node->type < CT_SEQ)
        return node;
    ct_table largest = {0};
    for (size_t i = node->written ? node->written->count : 0; i-- > 0;) {
        const ct_node *entry = node->written->entries[i];
        if (!is_repeated(entry))
            continue;
        entry = ct_branches_largest(arena, entry);
        void **slot = ct_table_put(&largest, arena, ct_node_key(entry));
        if (!*slot || ct_tree_outweighs(entry, *slot))
            *slot = ct_node_mutable(entry);
    }
    ct_node *copy = ct_build_sharing(arena, node);
    for (size_t i = 0; i < copy->len; i++) {
        ct_node *kid = ct_table_get(&largest, ct_node_key(copy->kids[i]));
        copy->kids[i] = kid ? kid : ct_node_mutable(ct_branches_largest(arena, copy->kids[i]));
    }
    return copy;
}

/* The first repeated entry from `*index` on, which moves past it. */
static const ct_node *next_repeated(const ct_node *map, size_t *index) {
    while (map->written && *index < map->written->count)
        if (is_repeated(map->written->entries[(*index)++]))
            return map->written->entries[*index - 1];
    return NULL;
}

bool ct_branches_equal(const ct_node *a, const ct_node *b) {
    if (!ct_node_count(a) || ct_node_type(b) != a->type || a->len != b->len)
        return ct_node_equal(a, b);
    for (size_t i = 0; i < a->len; i++) {
        const ct_node *kid = a->kids[i];
        const ct_node *twin = a->type == CT_MAP ? ct_node_get(b, ct_node_key(kid)) : b->kids[i];
        if (!twin || !((a->written && is_repeated(kid)) || ct_branches_equal(kid, twin)))
            return false;
    }
    for (size_t i = 0, j = 0;;) {
        const ct_node *x = next_repeated(a, &i);
        const ct_node *y = next_repeated(b, &j);
        if (!x || !y)
            return x == y;
        if (!ct_str_equal(ct_node_key(x), ct_node_key(y)) || !ct_branches_equal(x, y))
            return false;
    }
}
