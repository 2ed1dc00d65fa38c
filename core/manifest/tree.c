#include "manifest/tree.h"

#include "base/table.h"
#include "manifest/emit.h"

ct_node *ct_tree_fail(ct_tree *tree, size_t offset, const char *format, ...) {
    if (tree->error)
        return NULL;
    va_list args;
    va_start(args, format);
    tree->error = ct_arena_vprintf(tree->arena, format, args);
    va_end(args);
    tree->error_offset = offset < tree->text.len ? offset : tree->text.len;
    return NULL;
}

void ct_tree_quirk(ct_tree *tree, ct_quirk_kind kind, const ct_node *node, size_t offset,
                   ct_str written) {
    ct_quirk *quirk = CT_COPY(
        tree->arena, (ct_quirk){.kind = kind, .node = node, .written = written, .offset = offset});
    if (tree->last_quirk)
        tree->last_quirk->next = quirk;
    else
        tree->quirks = quirk;
    tree->last_quirk = quirk;
}

void ct_tree_restart(ct_tree *tree) {
    *tree = (ct_tree){
        .arena = tree->arena, .source = tree->source, .text = tree->text, .actions = tree->actions};
}

ct_node *ct_tree_fail_too_many(ct_tree *tree, size_t offset) {
    return ct_tree_fail(tree, offset, "the document has more than the limit of %d values",
                        CT_MAX_NODES);
}

bool ct_tree_within_limits(ct_tree *tree, size_t depth, size_t offset) {
    if (depth > CT_MAX_DEPTH)
        ct_tree_fail(tree, offset, "nesting is deeper than the limit of %d levels", CT_MAX_DEPTH);
    if (tree->nodes > CT_MAX_NODES)
        ct_tree_fail_too_many(tree, offset);
    return !tree->error;
}

static bool has_duplicates(const ct_node *map) {
    for (size_t i = 1; i < map->len; i++)
        if (ct_node_get(map, ct_node_key(map->kids[i])) != map->kids[i])
            return true;
    return false;
}

typedef struct settling {
    ct_tree *tree;
    ct_node *map;
    ct_table seen;
    CT_VEC(ct_node *) winners; /* last first */
} settling;

bool ct_tree_outweighs(const ct_node *entry, const ct_node *later) {
    enum { LONGEST_NAME = 64 };
    if ((entry->type >= CT_SEQ) != (later->type >= CT_SEQ))
        return entry->type >= CT_SEQ;
    int64_t bytes = ct_json_bytes(entry);
    return bytes > ct_json_bytes(later) && (entry->type >= CT_SEQ || bytes > LONGEST_NAME);
}

/* Where branches of a template repeat a key, limits are judged by the larger entry. A merge that
 * comes later wins all the same. */
static ct_node *larger(const settling *s, ct_node *winner, ct_node *entry) {
    bool is_own = winner->parent == s->map;
    ct_node *result = is_own && ct_tree_outweighs(entry, winner) ? entry : winner;
    if (ct_node_is_dynamic(winner) || !ct_node_equal(winner, entry))
        result->flags |= CT_NODE_DYNAMIC;
    if (is_own) {
        winner->flags |= CT_NODE_REPEATED;
        entry->flags |= CT_NODE_REPEATED;
    }
    return result;
}

/* Entries are offered from the last to the first, so the first offer of a key wins. */
static void offer(settling *s, ct_node *entry, bool merged) {
    void **winner = ct_table_put(&s->seen, s->tree->arena, ct_node_key(entry));
    if (!*winner) {
        *winner = entry;
        CT_PUSH(s->tree->arena, s->winners, entry);
    } else if (!merged && s->tree->actions.len) {
        *winner = larger(s, *winner, entry);
    } else if (!merged && ((ct_node *)*winner)->parent == s->map) {
        ct_tree_quirk(s->tree, CT_QUIRK_DUPLICATE_KEY, entry, entry->entry, ct_node_key(entry));
    }
}

static bool offer_merged(settling *s, const ct_node *source) {
    if (source->type != CT_MAP)
        return ct_tree_fail(s->tree, source->start, "`<<` merges a map or a list of maps");
    /* Merges within merges hand the same entries up again and again. */
    s->tree->merged += source->len;
    if (s->tree->merged > CT_MAX_MERGED_ENTRIES)
        return ct_tree_fail(s->tree, source->start, "`<<` merges more than the limit of %d entries",
                            CT_MAX_MERGED_ENTRIES);
    for (size_t i = source->len; i-- > 0;)
        offer(s, source->kids[i], true);
    return true;
}

/* As in kubectl, whatever comes later wins, be it a key or a merge; in one merge, the first map. */
static ct_node *settle(ct_tree *tree, ct_node *map) {
    ct_written *written = CT_COPY(tree->arena, (ct_written){map->kids, map->len});
    settling s = {.tree = tree, .map = map};
    for (size_t i = written->count; i-- > 0;) {
        ct_node *entry = written->entries[i];
        if (!(entry->flags & CT_NODE_MERGE)) {
            offer(&s, entry, false);
            continue;
        }
        bool is_list = entry->type == CT_SEQ && entry->style != CT_STYLE_ALIAS;
        size_t sources = is_list ? entry->len : 1;
        for (size_t j = 0; j < sources; j++)
            if (!offer_merged(&s, is_list ? entry->kids[j] : entry))
                return NULL;
    }
    map->written = written;
    map->len = (uint32_t)s.winners.len;
    map->kids = CT_NEW_ARRAY(tree->arena, ct_node *, map->len);
    for (size_t i = 0; i < map->len; i++) {
        map->kids[i] = ct_table_get(&s.seen, ct_node_key(s.winners.at[map->len - 1 - i]));
        map->kids[i]->parent = map;
    }
    map->flags &= ~CT_NODE_SORTED;
    ct_node_index(map, tree->arena);
    tree->irregular = true;
    return map;
}

ct_node *ct_tree_close_unsorted(ct_tree *tree, ct_node *map) {
    for (size_t i = 0; i < map->len; i++)
        if (map->kids[i]->flags & CT_NODE_MERGE)
            return settle(tree, map);
    ct_node_index(map, tree->arena);
    return has_duplicates(map) ? settle(tree, map) : map;
}
