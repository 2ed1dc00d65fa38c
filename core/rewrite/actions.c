#include "rewrite/actions.h"

#include "manifest/emit.h"
#include "manifest/template.h"
#include "manifest/template_anchors.h"
#include "manifest/template_lines.h"
#include "rewrite/splice.h"
#include "rewrite/template_layout.h"
#include "schema/keyword.h"

enum {
    MOST_TWINS = 100, /* each entry of the same key is judged against all of its siblings */
    MOST_ROUNDS = 16  /* of holding edits back, each of which may make others unsafe */
};

/* Whether the edit reaches into the spans, or takes an entry out of a merge that does. */
static bool touches(ct_spans spans, const ct_edit *edit) {
    const ct_node *node = edit->node;
    if (!spans.len || ct_spans_overlap(spans, node->entry, node->end))
        return spans.len > 0;
    const ct_written *written = node->parent && !edit->replacement ? node->parent->written : NULL;
    for (size_t i = 0; written && i < written->count; i++) {
        const ct_node *entry = written->entries[i];
        bool goes_too = entry->flags & CT_NODE_MERGE || ct_is_removed(entry);
        if (goes_too && ct_spans_overlap(spans, entry->entry, entry->end))
            return true;
    }
    return false;
}

static bool has_action_outside_docs(const ct_tree *tree, const ct_node *node) {
    if (node->flags & CT_NODE_DOC || !ct_template_has_action(tree, node->entry, node->end))
        return false;
    ct_written written = node->type >= CT_SEQ ? ct_node_written(node) : (ct_written){0};
    if (!written.count || ct_template_has_action(tree, node->entry, written.entries[0]->entry))
        return true;
    for (size_t i = 0; i < written.count; i++)
        if (has_action_outside_docs(tree, written.entries[i]))
            return true;
    return false;
}

/* A replacement is built from the masked tree, and Helm runs the text that it is written as. */
static const char *replacement_obstacle(const ct_tree *tree, const ct_edit *edit) {
    const ct_node *node = edit->node;
    if (node->type < CT_SEQ ? ct_template_has_action(tree, node->entry, node->end)
                            : has_action_outside_docs(tree, node))
        return "it holds a Helm action";
    if (ct_template_varies(node) || node->flags & CT_NODE_REPEATED)
        return "it has several versions of a key";
    ct_str text = ct_json_text(tree->arena, edit->replacement);
    if (ct_str_has(text, "{{"))
        return "Helm would run the braces in its new text";
    if (ct_template_may_hold_mask(tree, text))
        return "its new text may be copied from a Helm action";
    return NULL;
}

/* Entries of the same key, which are those of other branches, are removed with `node`. */
static const char *twin_obstacle(ct_layout *layout, const ct_node *node) {
    const ct_written *written = node->parent ? node->parent->written : NULL;
    for (size_t i = 0, twins = 0; written && i < written->count; i++) {
        const ct_node *twin = written->entries[i];
        if (twin == node || !ct_str_equal(ct_node_key(twin), ct_node_key(node)))
            continue;
        if (++twins == MOST_TWINS)
            return "more than 100 branches of the template repeat it";
        if (node->flags & CT_NODE_DOC && ct_keyword_lacks_text(twin))
            return "in another branch it is not text";
        const char *obstacle = ct_layout_obstacle(layout, twin, true);
        if (obstacle)
            return obstacle;
    }
    return NULL;
}

/* Whether the node, or one above it, has the flag. */
static bool lies_in(const ct_node *node, unsigned flag) {
    return node && (node->flags & flag || lies_in(node->parent, flag));
}

static const char *edit_obstacle(ct_layout *layout, const ct_edit *edit) {
    const ct_tree *tree = layout->tree;
    const ct_node *node = edit->node;
    if (touches(tree->untraced_anchors, edit))
        return "Helm actions may decide where its anchor is defined or used";
    /* The model takes a version for unserved if `served` is missing, or printed as a literal. */
    if (edit->kind == CT_EDIT_STUB && tree->actions.len &&
        ct_node_type(CT_GET(edit->schema->version->node, "served")) != CT_BOOL)
        return "a Helm action may say that its version is served";
    const char *obstacle = ct_layout_obstacle(layout, node, !edit->replacement);
    if (obstacle)
        return obstacle;
    bool is_repeated = lies_in(node->parent, CT_NODE_REPEATED);
    if (edit->class_ != CT_DOCS && (is_repeated || lies_in(node, CT_NODE_DYNAMIC)))
        return "another branch has another version of it";
    if (is_repeated && touches(tree->dynamic_anchors, edit))
        return "an alias stands for it, and Helm actions decide its value";
    return edit->replacement ? replacement_obstacle(tree, edit) : twin_obstacle(layout, node);
}

bool ct_actions_copied(const ct_tree *tree, ct_cuts cuts) {
    for (size_t i = 0; tree->dynamic_anchors.len && i < tree->aliases.len; i++) {
        const ct_alias *alias = &tree->aliases.at[i];
        size_t at = ct_cuts_after(cuts, alias->node->start);
        if (alias->anchor->is_dynamic && at < cuts.len && cuts.at[at].text.len &&
            cuts.at[at].start == alias->node->start && cuts.at[at].end == alias->node->end)
            return true;
    }
    return false;
}

/* An alias of a value with actions must stay an alias, so documentation may go from that value only
 * if it goes from every copy. Gives whether the marked edits fail at that. */
static bool breaks_aliases(const ct_marks *marks, ct_edits edits, bool alone) {
    const ct_tree *tree = marks->tree;
    bool touched = false;
    for (size_t i = 0; i < edits.len; i++) {
        if (!touches(tree->dynamic_anchors, &edits.at[i]))
            continue;
        if (!alone || edits.at[i].class_ != CT_DOCS)
            return true;
        touched = true;
    }
    return touched && ct_actions_copied(tree, ct_splice(marks, tree->root));
}

/* Judges the edits that have no obstacle yet, as if all of them were made. Gives whether they can
 * be. */
static bool judge_round(ct_tree *tree, ct_edits all, bool alone, const char **obstacles) {
    ct_edits edits = {0};
    for (size_t i = 0; i < all.len; i++)
        if (!obstacles[i])
            CT_PUSH(tree->arena, edits, all.at[i]);
    ct_marks marks = ct_marks_set(tree, edits);
    ct_layout layout = {.tree = tree};
    bool safe = true;
    for (size_t i = 0; i < all.len; i++)
        if (!obstacles[i] && (obstacles[i] = edit_obstacle(&layout, &all.at[i])))
            safe = false;
    if (safe && breaks_aliases(&marks, edits, alone)) {
        safe = false;
        for (size_t i = 0; i < all.len; i++)
            if (!obstacles[i] && touches(tree->dynamic_anchors, &all.at[i]))
                obstacles[i] =
                    "an alias would have to be written out, and Helm actions decide its value";
    }
    ct_marks_clear(&marks);
    return safe;
}

const char **ct_actions_obstacles(ct_tree *tree, ct_edits edits, bool alone) {
    const char **obstacles = CT_NEW_ARRAY(tree->arena, const char *, edits.len);
    for (int round = 0; round < MOST_ROUNDS; round++)
        if (judge_round(tree, edits, alone, obstacles))
            return obstacles;
    for (size_t i = 0; i < edits.len; i++)
        if (!obstacles[i])
            obstacles[i] = "too many of the template's edits depend on each other";
    return obstacles;
}

/* Between a CRD's `kind` and its `spec`, a `---` would leave two halves that are of no use. */
static bool is_amid_crd(const ct_tree *tree, const ct_action *action) {
    const ct_node *kind = CT_GET(tree->root, "kind");
    const ct_node *spec = CT_GET(tree->root, "spec");
    return kind && spec && !((kind->flags | spec->flags) & CT_NODE_REPEATED) &&
           action->start >= kind->end && action->end <= spec->entry;
}

static bool prints_at(const ct_tree *tree, int level) {
    for (size_t i = 0; i < tree->actions.len; i++) {
        const ct_action *action = &tree->actions.at[i];
        if (action->kind == CT_ACTION_OUTPUT && action->lowest_level <= level &&
            !is_amid_crd(tree, action))
            return true;
    }
    return false;
}

bool ct_actions_print_items(const ct_tree *tree) {
    const ct_node *first = ct_node_at(CT_GET(tree->root, "items"), 0);
    if (!first)
        return false;
    size_t column = ct_column_of(tree->source, first->entry);
    return ct_node_is_dynamic(first->parent) || prints_at(tree, ct_line_level(column, true)) ||
           (first->parent->style != CT_STYLE_BLOCK && tree->actions.len);
}

const char *ct_actions_drop_obstacle(const ct_tree *tree) {
    if (ct_template_has_lasting_effect(tree) ||
        (ct_template_shares_branch(tree) && !ct_template_find_body(tree, &(ct_span){0})))
        return "other documents may need its Helm actions";
    if (tree->separator_has_action)
        return "a Helm action stands on, or trims, the `---` next to it";
    if (ct_node_is_dynamic(CT_GET(tree->root, "kind")) || prints_at(tree, 0))
        return "its Helm actions may print other objects";
    return NULL;
}

static const ct_node *unread_entry(const ct_tree *tree, const ct_node *map, bool is_schema) {
    ct_written written = ct_node_type(map) == CT_MAP ? ct_node_written(map) : (ct_written){0};
    for (size_t i = 0; i < written.count; i++) {
        const ct_node *entry = written.entries[i];
        if (is_schema && ct_keyword_lacks_text(entry))
            return entry;
        bool computed = entry->key_len &&
                        ct_template_logic_in(tree, entry->entry, entry->entry + entry->key_len);
        if (computed &&
            ct_str_has(ct_str_slice(tree->source, entry->entry, entry->end), "description"))
            return entry;
    }
    return NULL;
}

const ct_node *ct_actions_unread(const ct_tree *tree, const ct_crd *crd) {
    const ct_node *found = unread_entry(tree, crd->spec, false);
    for (const ct_version *version = crd->versions; version && !found; version = version->next) {
        found = unread_entry(tree, version->node, false);
        found = found ? found : unread_entry(tree, CT_GET(version->node, "schema"), false);
        for (const ct_schema *schema = version->schema; schema && !found; schema = schema->next) {
            found = unread_entry(tree, schema->node, true);
            if (!found && schema->properties && schema->properties->written)
                found = unread_entry(tree, schema->properties, false);
        }
    }
    return found;
}
