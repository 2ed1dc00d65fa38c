#include "compare/unmask.h"

#include "base/os.h"
#include "base/table.h"
#include "compare/outliner.h"
#include "crd/model.h"
#include "crd/no_op.h"
#include "manifest/space.h"
#include "manifest/template.h"
#include "rewrite/splice.h"
#include "rewrite/template_layout.h"
#include "schema/keyword.h"
#include "schema/role.h"

/* One walk over the entries as they are written, which meets the actions in order. In the copy
 * that it builds, a node's `start` and `end` are the sections of its key and of its value. */
typedef struct walk {
    ct_tree *tree;
    ct_layout layout;
    ct_outliner outliner;
    ct_table origins, roles, copies; /* by a node's address: of aliases, CRDs and objects */
    ct_table anchors;                /* their copies */
    const ct_node **objects;
} walk;

typedef struct position {
    ct_role role;
    uint64_t columns;     /* a hash of the keys that lead here, and of their columns */
    const ct_node *alias; /* the outermost one that the walk has followed, or NULL */
} position;

/* The mask of a key is as long as its source. */
static ct_str key_of(const ct_tree *tree, const ct_node *entry) {
    size_t start = entry->entry;
    if (!entry->key_len || !ct_template_has_action(tree, start, entry->start))
        return ct_node_key(entry);
    const char *masked =
        ct_memmem(tree->text.ptr + start, entry->start - start, entry->key, entry->key_len);
    if (!masked)
        return ct_str_trim(ct_str_slice(tree->source, start, entry->start));
    start = (size_t)(masked - tree->text.ptr);
    return ct_str_slice(tree->source, start, start + entry->key_len);
}

static ct_role role_of(const walk *w, ct_role outer, const ct_node *node) {
    if (node->flags & CT_NODE_MERGE ||
        (node->parent && node->parent->flags & CT_NODE_MERGE && node->parent->type == CT_SEQ))
        return outer;
    if (outer == CT_ROLE_DATA && ct_table_get(&w->roles, ct_node_address(&node)))
        return CT_ROLE_CRD;
    return ct_role_within(outer, ct_node_key(node), (ct_type)node->type);
}

static bool is_docs(ct_role outer, const ct_node *entry) {
    return outer == CT_ROLE_SCHEMA && ct_keyword_of(entry) < CT_DOC_KEYWORDS &&
           !ct_keyword_lacks_text(entry);
}

static void find_docs(const walk *w, const ct_node *node, ct_role role, ct_edits *docs) {
    if (node->type < CT_SEQ || node->style == CT_STYLE_ALIAS)
        return;
    ct_written written = ct_node_written(node);
    for (size_t i = 0; i < written.count; i++) {
        const ct_node *entry = written.entries[i];
        if (!is_docs(role, entry))
            find_docs(w, entry, role_of(w, role, entry), docs);
        else if (ct_node_get(node, ct_node_key(entry)) == entry) /* its namesakes go with it */
            CT_PUSH(w->tree->arena, *docs, (ct_edit){.node = entry, .class_ = CT_DOCS});
    }
}

/* Documentation does not count where `strip` could remove it. Where that could only shorten it,
 * its text does not count, but its being there does. */
static bool skip_docs(walk *w, position at, const ct_node *entry) {
    const ct_tree *tree = w->tree;
    bool has_logic = ct_template_logic_in(tree, entry->entry, entry->end);
    if (at.alias)
        return !has_logic && !(at.alias->flags & CT_NODE_UNSURE_PLACE);
    bool stays = ct_layout_obstacle(&w->layout, entry, true) != NULL;
    bool counts = has_logic || (stays && ct_layout_obstacle(&w->layout, entry, false));
    ct_outliner_add_docs(&w->outliner, entry, at.columns, stays && !counts);
    if (!counts)
        ct_outliner_skip(&w->outliner, entry);
    return !counts;
}

static void copy_value(walk *w, position at, const ct_node *node, ct_node *copy);

/* NULL for documentation that does not count. */
static ct_node *copy_entry(walk *w, position outer, const ct_node *node) {
    const ct_tree *tree = w->tree;
    if (!outer.alias)
        ct_outliner_advance(&w->outliner, node->entry);
    if (is_docs(outer.role, node) && skip_docs(w, outer, node))
        return NULL;
    ct_node *copy = CT_NEW(tree->arena, ct_node);
    ct_str key = key_of(tree, node);
    ct_node_set_key(copy, key);
    copy->entry = outer.alias ? outer.alias->start : node->entry;
    copy->start = ct_outliner_section(&w->outliner);
    copy->flags = node->flags & CT_NODE_NO_OP;
    position at = {role_of(w, outer.role, node), outer.columns, outer.alias};
    if (!outer.alias)
        at.columns = ct_outliner_pass_key(&w->outliner, node, key, outer.columns);
    copy_value(w, at, node, copy);
    return copy;
}

typedef struct builder {
    CT_VEC(ct_node *) kids;
    bool may_repeat;
    ct_table keys; /* to a key_use */
} builder;

typedef struct key_use {
    size_t count, index; /* the latter in `kids`, of the last entry with the key */
} key_use;

/* Of two entries with one key, the later wins, unless an action stands between them. */
static void add_entry(const walk *w, builder *b, ct_node *entry) {
    ct_arena *arena = w->tree->arena;
    if (!b->may_repeat) {
        CT_PUSH(arena, b->kids, entry);
        return;
    }
    key_use *use = CT_ENTRY(&b->keys, arena, ct_node_key(entry), key_use);
    if (use->count && b->kids.at[use->index]->start == entry->start) {
        ct_node_set_key(entry, ct_node_key(b->kids.at[use->index]));
        b->kids.at[use->index] = entry;
        return;
    }
    if (use->count++) {
        ct_buf key = {0};
        ct_buf_add(&key, ct_node_key(entry));
        ct_buf_putc(&key, '\0');
        ct_buf_printf(&key, "%zu", use->count);
        ct_node_set_key(entry, ct_buf_finish(&key, arena));
    }
    use->index = b->kids.len;
    CT_PUSH(arena, b->kids, entry);
}

static void add_merged(const walk *w, builder *b, const ct_node *source) {
    for (size_t i = 0; i < source->len; i++)
        if (source->type == CT_MAP)
            add_entry(w, b, source->kids[i]);
        else
            add_merged(w, b, source->kids[source->len - 1 - i]);
}

static void copy_collection(walk *w, position at, const ct_node *node, ct_node *copy) {
    ct_written written = ct_node_written(node);
    builder b = {.may_repeat = node->written != NULL};
    for (size_t i = 0; i < written.count; i++) {
        ct_node *entry = copy_entry(w, at, written.entries[i]);
        if (entry && written.entries[i]->flags & CT_NODE_MERGE)
            add_merged(w, &b, entry);
        else if (entry)
            add_entry(w, &b, entry);
    }
    copy->kids = b.kids.at;
    copy->len = (uint32_t)b.kids.len;
}

static void copy_scalar(const ct_tree *tree, const ct_node *node, ct_node *copy) {
    bool keeps = ct_node_is_block_scalar(node) && ct_splice_keeps_blank_lines(tree->source, node);
    /* A line of actions is masked with blank lines, which such a scalar would take in. */
    bool takes_mask =
        keeps && ct_template_has_action(tree, node->end, ct_next_token(tree->text, node->end));
    ct_node_set_text(copy, ct_node_text(node));
    if (takes_mask ||
        (node->start < node->end && ct_template_has_action(tree, node->start, node->end))) {
        size_t end = node->end;
        while (takes_mask && end < tree->source.len && ct_is_space(tree->source.ptr[end]))
            end++;
        end = takes_mask ? ct_line_start(tree->source, end) : end;
        copy->type = CT_STRING;
        ct_node_set_text(copy, ct_str_slice(tree->source, node->start, end));
    }
}

/* Gives `copy` the value of `from`, all of it at the place of `copy`. */
static void clone_value(ct_arena *arena, const ct_node *from, ct_node *copy) {
    copy->type = from->type;
    if (from->type < CT_SEQ) {
        ct_node_set_text(copy, ct_node_text(from));
        return;
    }
    copy->len = from->len;
    copy->kids = CT_NEW_ARRAY(arena, ct_node *, from->len);
    for (size_t i = 0; i < from->len; i++) {
        ct_node *kid = copy->kids[i] = CT_NEW(arena, ct_node);
        *kid = (ct_node){.entry = copy->entry, .start = copy->end, .end = copy->end};
        ct_node_set_key(kid, ct_node_key(from->kids[i]));
        clone_value(arena, from->kids[i], kid);
    }
}

/* An anchor is walked once for each role. The limits on aliases do not count entries that lose to
 * others, so to walk those again for each alias could take exponential time. */
static void copy_alias(walk *w, position at, const ct_node *node, ct_node *copy) {
    ct_arena *arena = w->tree->arena;
    const ct_node *origin = ct_table_get(&w->origins, ct_node_address(&node));
    at.alias = at.alias ? at.alias : node;
    ct_str key = ct_str_printf(arena, "%p %d %d", (const void *)origin, (int)at.role,
                               at.alias->flags & CT_NODE_UNSURE_PLACE);
    ct_node *value = ct_table_get(&w->anchors, key);
    if (!value) {
        value = CT_NEW(arena, ct_node);
        copy_value(w, at, origin, value);
        *ct_table_put(&w->anchors, arena, key) = value;
    }
    clone_value(arena, value, copy);
}

static void copy_value(walk *w, position at, const ct_node *node, ct_node *copy) {
    if (!at.alias)
        ct_outliner_open_value(&w->outliner, node, at.columns);
    void **wanted = at.alias ? NULL : ct_table_get(&w->copies, ct_node_address(&node));
    if (wanted)
        *wanted = copy;
    copy->end = ct_outliner_section(&w->outliner);
    copy->type = node->type;
    if (node->style == CT_STYLE_ALIAS)
        copy_alias(w, at, node, copy);
    else if (node->type >= CT_SEQ)
        copy_collection(w, at, node, copy);
    else
        copy_scalar(w->tree, node, copy);
    if (!at.alias && node->style != CT_STYLE_BLOCK)
        ct_outliner_close_value(&w->outliner, node, at.columns, copy->end);
}

static void index_nodes(walk *w, const ct_objects *objects) {
    ct_arena *arena = w->tree->arena;
    for (size_t i = 0; i < w->tree->aliases.len; i++) {
        const ct_alias *alias = &w->tree->aliases.at[i];
        *ct_table_put(&w->origins, arena, ct_node_address((const ct_node *const *)&alias->node)) =
            ct_node_mutable(alias->origin);
    }
    w->objects = CT_NEW_ARRAY(arena, const ct_node *, objects->list.len);
    for (size_t i = 0; i < objects->list.len; i++) {
        const ct_object *object = &objects->list.at[i];
        w->objects[i] = object->node;
        *ct_table_put(&w->copies, arena, ct_node_address(&object->node)) = (void *)&w->objects[i];
        if (!ct_crd_is(object))
            continue;
        ct_table_add(&w->roles, arena, ct_node_address(&object->node));
        ct_crd_find_no_ops(arena, ct_crd_build(arena, object->node, false));
    }
}

ct_unmasked ct_unmask(ct_arena *keep, ct_tree *tree, const ct_objects *objects, ct_locator *locator,
                      const char *file) {
    walk w = {.tree = tree,
              .layout = {.tree = tree},
              .outliner = ct_outliner_start(keep, tree, locator, file)};
    index_nodes(&w, objects);
    ct_edits docs = {0};
    find_docs(&w, tree->root, role_of(&w, CT_ROLE_DATA, tree->root), &docs);
    ct_marks marks = ct_marks_set(tree, docs);
    const ct_node *root = copy_entry(&w, (position){.role = CT_ROLE_DATA}, tree->root);
    ct_marks_clear(&marks);
    ct_outliner_finish(&w.outliner, root);
    return (ct_unmasked){w.objects, w.outliner.outline, w.outliner.actions};
}
