#include "cel/templated.h"

#include "manifest/space.h"
#include "manifest/template.h"

static void ignore_within(const ct_tree *tree, const ct_node *value, bool *is_harmless) {
    for (size_t i = value ? ct_template_action_after(tree, value->start) : tree->actions.len;
         i < tree->actions.len && tree->actions.at[i].start < value->end; i++)
        is_harmless[i] = true;
}

static bool *find_harmless(const ct_tree *tree, const ct_schema *root) {
    bool *is_harmless = CT_NEW_ARRAY(tree->arena, bool, tree->actions.len);
    for (const ct_schema *schema = root; schema; schema = schema->next) {
        for (int i = 0; i < CT_DOC_KEYWORDS; i++)
            ignore_within(tree, schema->docs[i], is_harmless);
        ignore_within(tree, CT_GET(schema->node, "default"), is_harmless);
        ignore_within(tree, CT_GET(schema->node, "pattern"), is_harmless);
        const ct_node *entry = NULL;
        CT_EACH(entry, schema->validations) {
            ignore_within(tree, CT_GET(entry, "message"), is_harmless);
        }
    }
    return is_harmless;
}

ct_cel_actions ct_cel_actions_find(const ct_tree *tree, const ct_schema *root) {
    if (!tree->actions.len)
        return (ct_cel_actions){0};
    const bool *is_harmless = find_harmless(tree, root);
    uint32_t *before = CT_NEW_ARRAY(tree->arena, uint32_t, tree->actions.len + 1);
    for (size_t i = 0; i < tree->actions.len; i++) {
        const ct_action *action = &tree->actions.at[i];
        bool is_silent = action->kind == CT_ACTION_CONTROL && action->flow == CT_FLOW_NONE;
        before[i + 1] = before[i] + (!is_harmless[i] && !is_silent);
    }
    return (ct_cel_actions){tree, before};
}

/* Those in the node, and those right after it that may print more of it. */
static uint32_t count_in(const ct_cel_actions *actions, const ct_node *node) {
    const ct_tree *tree = actions->tree;
    /* A node that an edit or Crossplane has made is not in the text. */
    if (node->entry >= node->end || node->end > tree->text.len)
        return 0;
    size_t past = ct_template_action_after(tree, node->end);
    uint32_t count =
        actions->before[past] - actions->before[ct_template_action_after(tree, node->entry)];
    size_t column = node->entry - ct_line_start(tree->source, node->entry);
    size_t next_token = ct_next_token(tree->text, node->end);
    for (; past < tree->actions.len && tree->actions.at[past].start < next_token; past++) {
        const ct_action *action = &tree->actions.at[past];
        count += action->kind == CT_ACTION_OUTPUT &&
                 (action->indent < 0 || (size_t)action->indent > column);
    }
    return count;
}

bool ct_cel_actions_reach(const ct_cel_actions *actions, const ct_schema *owner) {
    if (!actions->tree)
        return false;
    for (const ct_schema *inner = owner; inner->parent; inner = inner->parent)
        if (inner->link != CT_LINK_PROPERTY &&
            count_in(actions, inner->parent->node) > count_in(actions, inner->node))
            return true;
    return count_in(actions, owner->node) > 0;
}
