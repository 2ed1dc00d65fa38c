#include "rewrite/hidden_rules.h"

#include "manifest/space.h"
#include "manifest/template.h"
#include "manifest/template_anchors.h"
#include "manifest/template_lines.h"

static bool indents_less(const ct_action *action, size_t column) {
    return action->indent >= 0 && (size_t)action->indent < column;
}

/* Whether an action in the node, or right after it, may print an entry of the node itself. */
static bool may_gain_entries(const ct_tree *tree, const ct_node *node) {
    if (!ct_node_count(node) || node->style != CT_STYLE_BLOCK)
        return false;
    size_t column = ct_column_of(tree->source, ct_node_written(node).entries[0]->entry);
    size_t end = ct_next_token(tree->text, node->end);
    CT_EACH_ACTION(action, tree, node->entry, end) {
        if (action->kind == CT_ACTION_OUTPUT &&
            action->lowest_level <= ct_line_level(column, false) && !indents_less(action, column))
            return true;
    }
    return false;
}

/* Whether the entry may be rendered with something that the tree does not hold. */
static bool is_unread(const ct_tree *tree, const ct_node *entry) {
    if (!entry)
        return false;
    if (ct_template_varies(entry) ||
        ct_spans_overlap(tree->dynamic_anchors, entry->entry, entry->end))
        return true;
    size_t end = ct_next_token(tree->text, entry->end);
    size_t column = ct_column_of(tree->source, entry->entry);
    CT_EACH_ACTION(action, tree, entry->entry, end) {
        bool is_outside = action->start >= entry->end && indents_less(action, column);
        if (action->kind != CT_ACTION_CONTROL && !is_outside)
            return true;
    }
    return false;
}

static bool may_hide(const ct_tree *tree, const ct_node *map, const char *key) {
    ct_written written = ct_node_written(map);
    for (size_t i = 0; i < written.count; i++) {
        const ct_node *entry = written.entries[i];
        bool is_computed =
            ct_template_has_action(tree, entry->entry, entry->entry + entry->key_len);
        bool may_hold = entry->flags & CT_NODE_MERGE || ct_str_is(ct_node_key(entry), key);
        if (is_computed || (may_hold && is_unread(tree, entry)))
            return true;
    }
    return may_gain_entries(tree, map);
}

const char *ct_hidden_rules_obstacle(const ct_tree *tree, const ct_schema *schema) {
    static const char *const checks[] = {"allOf", "anyOf", "oneOf", "not", "enum"};
    if (!tree->actions.len)
        return NULL;
    for (const ct_schema *owner = schema->parent; owner; owner = owner->parent) {
        if (may_hide(tree, owner->node, ct_keyword_names[CT_KW_VALIDATIONS]))
            return "a Helm action may print a CEL rule above it, which could name a field inside";
        for (size_t i = 0; i < CT_LENGTH(checks); i++)
            if (may_hide(tree, owner->node, checks[i]))
                return "a Helm action may print a part of an allOf, anyOf, oneOf, not or enum above it, which could look at a field inside";
    }
    if (may_hide(tree, schema->version->node, "selectableFields"))
        return "a Helm action may print a selectable field, which could be inside it";
    if (schema->parent && may_hide(tree, schema->version->node, "subresources"))
        return "a Helm action may print a `scale` subresource, which could read a field inside it";
    return NULL;
}

const char *ct_hidden_rules_loosening_obstacle(const ct_tree *tree, const ct_schema *top) {
    const char *obstacle = ct_hidden_rules_obstacle(tree, top);
    const ct_schema *inner = top;
    for (uint32_t i = 0; tree->actions.len && !obstacle && i < top->nodes; i++, inner = inner->next)
        if (may_gain_entries(tree, inner->node) || may_gain_entries(tree, inner->properties))
            obstacle =
                "a Helm action may print a part of it, which could depend on what is removed";
    return obstacle;
}
