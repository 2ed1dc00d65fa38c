#include "rewrite/actions.h"

#include "manifest/template.h"
#include "rewrite/splice.h"

/* Each entry of the same key is judged against all of its siblings. */
enum { MOST_TWINS = 100 };

const ct_action *ct_actions_logic_in(const ct_tree *tree, size_t start, size_t end) {
    for (size_t i = ct_template_action_after(tree, start); i < tree->actions.len; i++) {
        const ct_action *action = &tree->actions.at[i];
        if (action->start >= end)
            break;
        if (action->kind != CT_ACTION_TEXT || action->start < start || action->end > end)
            return action;
    }
    return NULL;
}

static size_t column_of(const ct_tree *tree, size_t offset) {
    return offset - ct_line_start(tree->source, offset);
}

/* Whether nothing but space and masked lines of actions stands between two offsets. */
static bool adjoin(const ct_tree *tree, size_t start, size_t end) {
    while (start < end && ct_is_space(tree->text.ptr[start]))
        start++;
    return start >= end;
}

/* Whether the lines of actions after the entry may print something in `column` or beyond. */
static bool output_follows(const ct_tree *tree, const ct_node *entry, size_t column) {
    size_t at = ct_line_next(tree->source, entry->end);
    for (size_t i = ct_template_action_after(tree, at); i < tree->actions.len; i++) {
        const ct_action *action = &tree->actions.at[i];
        if (!action->own_line || !adjoin(tree, at, action->start))
            break;
        if (action->kind == CT_ACTION_OUTPUT &&
            (action->indent < 0 || (size_t)action->indent >= column))
            return true;
        at = action->end;
    }
    return false;
}

/* A line of actions that does not trim leaves its blanks behind. Without the entry they could
 * become part of a block scalar above it. */
static bool blanks_would_join(const ct_tree *tree, const ct_node *entry) {
    size_t at = ct_line_next(tree->source, entry->end);
    size_t column = column_of(tree, entry->entry);
    bool blanks = false;
    bool deep = false;
    for (size_t i = ct_template_action_after(tree, at); i < tree->actions.len; i++) {
        const ct_action *action = &tree->actions.at[i];
        if (!action->own_line || !adjoin(tree, at, action->start))
            break;
        bool trims = tree->source.ptr[action->start + 2] == '-';
        blanks |= !trims;
        deep |= !trims && column_of(tree, action->start) > column;
        at = action->end;
    }
    ct_written siblings = blanks ? ct_node_written(entry->parent) : (ct_written){0};
    for (size_t i = 0; i < siblings.count && siblings.entries[i] != entry; i++) {
        const ct_node *scalar = ct_is_removed(siblings.entries[i])
                                    ? NULL
                                    : ct_splice_trailing_block_scalar(siblings.entries[i]);
        if (scalar && (deep || ct_splice_keeps_blank_lines(tree->source, scalar)))
            return true;
    }
    return false;
}

static bool follows_trim(const ct_tree *tree, const ct_node *entry) {
    size_t next = ct_template_action_after(tree, entry->entry);
    const ct_action *before = next ? &tree->actions.at[next - 1] : NULL;
    return before && before->trims_next &&
           !ct_str_trim(ct_str_slice(tree->source, before->end, entry->entry)).len;
}

static bool lies_in(const ct_branch *branch, const ct_branch *outer) {
    while (branch && branch != outer)
        branch = branch->outer;
    return branch == outer;
}

/* Whether the entry is rendered under the keys that it stands under here, whatever the values. */
static bool stays_in_place(const ct_tree *tree, const ct_node *entry) {
    const ct_branch *own = ct_template_branch_at(tree, entry->entry);
    for (const ct_node *above = entry->parent; above; above = above->parent)
        if (above->key && !lies_in(own, ct_template_branch_at(tree, above->entry)))
            return false;
    const ct_branch *whole = ct_template_branch_at(tree, tree->root->start);
    for (; own; own = own->outer)
        if (own->is_definition && !lies_in(whole, own))
            return false;
    return true;
}

static const char *entry_obstacle(const ct_tree *tree, const ct_node *entry, bool removes) {
    if (!stays_in_place(tree, entry))
        return "Helm actions decide what it belongs to";
    bool shares_line = entry->parent && entry->parent->style == CT_STYLE_FLOW;
    size_t end = shares_line ? entry->end : ct_line_next(tree->source, entry->end);
    size_t first = ct_template_action_after(tree, entry->entry);
    bool has_action = first < tree->actions.len && tree->actions.at[first].start < end;
    if (ct_actions_logic_in(tree, entry->entry, end) ||
        (has_action && !removes && entry->type < CT_SEQ))
        return "it holds a Helm action";
    if (shares_line)
        return NULL;
    if (output_follows(tree, entry, column_of(tree, entry->entry) + 1))
        return "the Helm action after it may print a part of it";
    if (removes && blanks_would_join(tree, entry))
        return "the line of the Helm action after it would join the text above it";
    if (follows_trim(tree, entry))
        return "the Helm action before it trims the start of its line";
    return NULL;
}

/* Whether the entry's parent is a map or a list under all values, even without the entry. */
static bool parent_holds(const ct_tree *tree, const ct_node *entry) {
    const ct_node *parent = entry->parent;
    const ct_branch *own = ct_template_branch_at(tree, entry->entry);
    const ct_branch *outer = ct_template_branch_at(tree, parent->entry);
    ct_written written = ct_node_written(parent);
    bool emptied = true;
    for (size_t i = 0; i < written.count; i++) {
        if (ct_is_removed(written.entries[i]))
            continue;
        const ct_branch *branch = ct_template_branch_at(tree, written.entries[i]->entry);
        if (branch == own || branch == outer)
            return true;
        emptied = false;
    }
    /* It will be written `{}`, to which nothing may be added. */
    return emptied && !ct_actions_logic_in(tree, parent->entry, parent->end) &&
           (parent->style == CT_STYLE_FLOW ||
            !output_follows(tree, parent, column_of(tree, written.entries[0]->entry)));
}

static const ct_node *unread_entry(const ct_tree *tree, const ct_node *map) {
    ct_written written = ct_node_type(map) == CT_MAP ? ct_node_written(map) : (ct_written){0};
    for (size_t i = 0; i < written.count; i++) {
        const ct_node *entry = written.entries[i];
        bool loses = entry->type >= CT_SEQ && !(entry->flags & CT_NODE_MERGE) &&
                     ct_node_get(map, ct_node_key(entry)) != entry;
        bool computed = entry->key_len &&
                        ct_actions_logic_in(tree, entry->entry, entry->entry + entry->key_len);
        if ((loses || computed) &&
            ct_str_has(ct_str_slice(tree->source, entry->entry, entry->end), "description"))
            return entry;
    }
    return NULL;
}

const ct_node *ct_actions_unread(const ct_tree *tree, const ct_crd *crd) {
    const ct_node *found = unread_entry(tree, crd->spec);
    for (const ct_version *version = crd->versions; version && !found; version = version->next) {
        found = unread_entry(tree, version->node);
        found = found ? found : unread_entry(tree, CT_GET(version->node, "schema"));
        for (const ct_schema *schema = version->schema; schema && !found; schema = schema->next) {
            found = unread_entry(tree, schema->node);
            if (!found && schema->properties && schema->properties->written)
                found = unread_entry(tree, schema->properties);
        }
    }
    return found;
}

const char *ct_actions_obstacle(const ct_tree *tree, const ct_edit *edit) {
    const ct_node *node = edit->node;
    const char *obstacle = entry_obstacle(tree, node, !edit->replacement);
    for (const ct_node *above = node; !obstacle && edit->class_ != CT_DOCS && above;
         above = above->parent)
        obstacle = ct_node_is_dynamic(above) ? "another branch has another version of it" : NULL;
    if (obstacle || edit->replacement)
        return obstacle;
    const ct_written *written = node->parent->written;
    for (size_t i = 0, twins = 0; written && i < written->count; i++) {
        const ct_node *twin = written->entries[i];
        if (twin == node || !ct_str_equal(ct_node_key(twin), ct_node_key(node)))
            continue;
        if (++twins == MOST_TWINS)
            return "more than 100 branches of the template repeat it";
        if ((obstacle = entry_obstacle(tree, twin, true)))
            return obstacle;
        if (!parent_holds(tree, twin))
            return "without it, a Helm condition could leave its parent empty";
    }
    return parent_holds(tree, node) ? NULL
                                    : "without it, a Helm condition could leave its parent empty";
}

const char *ct_actions_drop_obstacle(const ct_tree *tree) {
    return ct_template_stands_alone(tree) ? NULL : "other documents may need its Helm actions";
}
