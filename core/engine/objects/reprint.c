#include "engine/objects/reprint.h"

#include "manifest/build.h"
#include "manifest/typing.h"
#include "schema/time.h"

#include <stdlib.h>

/* The limits on aliases count only the entries that kubectl keeps. Beyond these, an alias is taken
 * as kubectl reads it. */
enum { MOST_NODES = 100000, MOST_DEPTH = 100 };

typedef struct printer {
    const ct_tree *tree;
    size_t nodes, depth;
    ct_reprint done;
} printer;

typedef CT_VEC(ct_node *) entries;

/* kustomize reads these apart, and sets them anew. `map` may be NULL. */
static bool are_own_annotations(const ct_node *map) {
    return map && map->parent && ct_str_is(ct_node_key(map), "annotations") &&
           ct_str_is(ct_node_key(map->parent), "metadata") && !map->parent->parent->parent;
}

/* kustomize reads YAML 1.2, in which `yes` and `on` are strings. */
static bool is_old_boolean(ct_str word) {
    return word.len && strchr("yYnNoO", word.ptr[0]);
}

static ct_str key_of(const ct_tree *tree, const ct_node *entry) {
    ct_str key = ct_node_key(entry);
    if (!ct_str_is(key, "true") && !ct_str_is(key, "false"))
        return key;
    ct_str word = ct_str_slice(tree->source, entry->entry,
                               ct_str_skip(tree->source, entry->entry, ct_is_alpha));
    return is_old_boolean(word) ? word : key;
}

/* kubectl turns a key that is a number, a boolean or a date into a string, but kustomize fails. */
static bool has_typed_key(const ct_tree *tree, const ct_node *entry) {
    ct_str key = key_of(tree, entry);
    if (!key.len || is_old_boolean(key) || strchr("\"'!", tree->source.ptr[entry->entry]))
        return false;
    return ct_typing_resolve(tree->arena, key).type != CT_STRING ||
           ct_date_parse(key, &(ct_time){0});
}

/* A boolean or a number as it is written, without its anchor. */
static ct_str word_of(const ct_tree *tree, const ct_node *node) {
    size_t start = node->end;
    while (start > node->start && !ct_is_space(tree->source.ptr[start - 1]))
        start--;
    return ct_str_slice(tree->source, start, node->end);
}

/* It also quotes every annotation. */
static bool becomes_string(const ct_tree *tree, const ct_node *node, const ct_node *parent) {
    if (node->type != CT_BOOL && node->type != CT_NUMBER)
        return false;
    return are_own_annotations(parent) || (node->type == CT_BOOL && node->style == CT_STYLE_PLAIN &&
                                           is_old_boolean(word_of(tree, node)));
}

/* It prints a date that has no quotes as a time. */
static bool becomes_time(const ct_node *node, const ct_node *parent) {
    return node->type == CT_STRING && node->style == CT_STYLE_PLAIN &&
           ct_node_text(node).len == strlen("2006-01-02") &&
           ct_date_parse(ct_node_text(node), &(ct_time){0}) &&
           !ct_str_is(ct_node_key(parent), "annotations");
}

static bool may_differ(const ct_tree *tree, const ct_node *node) {
    bool found = node->written || node->style == CT_STYLE_ALIAS ||
                 becomes_string(tree, node, node->parent) || becomes_time(node, node->parent) ||
                 !ct_str_equal(key_of(tree, node), ct_node_key(node)) || has_typed_key(tree, node);
    for (size_t i = 0; !found && i < ct_node_count(node); i++)
        found = may_differ(tree, node->kids[i]);
    return found;
}

static int by_start(const void *node, const void *alias) {
    return CT_ORDER(((const ct_node *)node)->start, ((const ct_alias *)alias)->node->start);
}

/* The node as it is written at its anchor, if it is an alias. */
static const ct_node *resolve(printer *p, const ct_node *node) {
    if (++p->nodes > MOST_NODES || p->depth > MOST_DEPTH || node->style != CT_STYLE_ALIAS)
        return node;
    const ct_alias *alias =
        bsearch(node, p->tree->aliases.at, p->tree->aliases.len, sizeof *alias, by_start);
    return alias && alias->node == node ? alias->origin : node;
}

static ct_node *print(printer *p, const ct_node *node, ct_str key, ct_node *parent);

static void fail_at(printer *p, const ct_node *entry, ct_key_fault fault) {
    if (!p->done.bad_entry)
        p->done = (ct_reprint){.bad_entry = entry, .fault = fault};
}

/* A map's own entries win over those that it merges, wherever the `<<` stands. */
static void print_entries(printer *p, const ct_node *map, ct_node *copy, ct_table *keys,
                          entries *printed, bool may_repeat) {
    ct_arena *arena = p->tree->arena;
    ct_written written = ct_node_written(map);
    const ct_node *merge = NULL;
    for (size_t i = 0; i < written.count; i++) {
        const ct_node *entry = written.entries[i];
        ct_str key = key_of(p->tree, entry);
        bool is_merge = entry->flags & CT_NODE_MERGE;
        if (has_typed_key(p->tree, entry))
            fail_at(p, entry, CT_KEY_NO_STRING);
        if (is_merge && !merge)
            merge = entry;
        else if (!is_merge && ct_table_add(keys, arena, key))
            CT_PUSH(arena, *printed, print(p, entry, key, copy));
        else if (is_merge || !may_repeat)
            fail_at(p, entry, CT_KEY_REPEATED);
    }
    if (!merge)
        return;
    size_t sources = merge->type == CT_SEQ ? merge->len : 1;
    p->depth++;
    for (size_t i = 0; i < sources; i++)
        print_entries(p, resolve(p, merge->type == CT_SEQ ? merge->kids[i] : merge), copy, keys,
                      printed, true);
    p->depth--;
}

static ct_node *print(printer *p, const ct_node *node, ct_str key, ct_node *parent) {
    ct_arena *arena = p->tree->arena;
    node = resolve(p, node);
    ct_node *copy = NULL;
    if (becomes_time(node, parent))
        copy = ct_build_string(
            arena, ct_str_printf(arena, "%.*sT00:00:00Z", CT_FMT(ct_node_text(node))), node);
    else if (becomes_string(p->tree, node, parent))
        copy = ct_build_string(arena, word_of(p->tree, node), node);
    else
        copy = ct_build_alone(arena, node, 0);
    ct_node_set_key(copy, key);
    copy->parent = parent;
    if (node->type < CT_SEQ)
        return copy;
    entries printed = {0};
    p->depth++;
    if (node->type == CT_MAP)
        print_entries(p, node, copy, &(ct_table){0}, &printed, are_own_annotations(copy));
    for (size_t i = 0; node->type == CT_SEQ && i < node->len; i++)
        CT_PUSH(arena, printed, print(p, node->kids[i], (ct_str){0}, copy));
    p->depth--;
    copy->kids = printed.len ? printed.at : copy->kids;
    copy->len = (uint32_t)printed.len;
    ct_node_index(copy, arena);
    return copy;
}

static void change_metadata(ct_arena *arena, ct_node *metadata, const ct_kustomization *by) {
    const ct_node *name = CT_GET(metadata, "name");
    if (name)
        ct_build_put(
            arena, metadata, "name",
            ct_build_string(arena,
                            ct_str_printf(arena, "%.*s%.*s%.*s", CT_FMT(by->name_prefix),
                                          CT_FMT(ct_node_text(name)), CT_FMT(by->name_suffix)),
                            name));
    if (by->namespace.len)
        ct_build_put(arena, metadata, "namespace", ct_build_string(arena, by->namespace, metadata));
    if (by->labels.len && ct_node_type(CT_GET(metadata, "labels")) == CT_NULL)
        ct_build_put(arena, metadata, "labels", ct_build_json(arena, "{}", metadata));
    for (size_t i = 0; i < by->labels.len; i++)
        ct_build_extend(arena, ct_build_get(metadata, "labels"),
                        ct_build_placed(arena, by->labels.at[i], metadata));
}

ct_reprint ct_reprint_object(ct_kustomizations over, const ct_tree *tree, const ct_node *object) {
    bool differs = false;
    for (size_t i = 0; i < over.len; i++)
        differs |= ct_kustomization_renames(over.at[i]) || over.at[i]->labels.len ||
                   over.at[i]->namespace.len;
    if (!over.len || (!differs && !may_differ(tree, object)))
        return (ct_reprint){0};
    printer p = {.tree = tree};
    ct_node *copy = print(&p, object, (ct_str){0}, NULL);
    ct_node *metadata = ct_build_get(copy, "metadata");
    for (size_t i = 0; ct_node_type(metadata) == CT_MAP && i < over.len; i++)
        change_metadata(tree->arena, metadata, over.at[i]);
    p.done.object = copy;
    return p.done;
}
