#include "rewrite/loosenable.h"

#include "manifest/template.h"
#include "rewrite/hidden_rules.h"

static bool keeps_docs(const ct_schema *schema) {
    for (int i = 0; i < CT_DOC_KEYWORDS; i++)
        if (schema->docs[i] && schema->docs[i]->flags & CT_NODE_KEPT)
            return true;
    return false;
}

static void protect_from(bool *holds_protected, const ct_schema *schema) {
    for (; schema && !holds_protected[ct_schema_index(schema)]; schema = schema->parent)
        holds_protected[ct_schema_index(schema)] = true;
}

ct_loosenable ct_loosenable_find(const ct_tree *tree, const ct_version *version,
                                 ct_protected protect) {
    ct_arena *arena = tree->arena;
    const bool *is_set =
        protect.usage ? ct_used_fields_of(arena, protect.usage, version).is_set : NULL;
    bool *holds_protected = CT_NEW_ARRAY(arena, bool, version->schema->nodes);
    CT_EACH_SCHEMA(schema, version) {
        if ((is_set && is_set[ct_schema_index(schema)]) || ct_fields_cover(protect.keep, schema))
            protect_from(holds_protected, schema);
        else if (keeps_docs(schema))
            protect_from(holds_protected, schema->parent);
    }
    return (ct_loosenable){tree, ct_loosener_new(arena, version), holds_protected,
                           is_set && !is_set[0]};
}

static bool is_safe_in_template(const ct_tree *tree, const ct_schema *schema) {
    return !tree->actions.len ||
           (!ct_template_logic_in(tree, schema->node->entry, schema->node->end) &&
            !ct_hidden_rules_loosening_obstacle(tree, schema));
}

bool ct_loosenable_has(const ct_loosenable *loosenable, const ct_schema *schema,
                       ct_schema_totals *away) {
    if (schema->link != CT_LINK_PROPERTY || (!schema->first_child && !schema->validations) ||
        loosenable->holds_protected[ct_schema_index(schema)])
        return false;
    *away = ct_loosen(loosenable->loosener, NULL, schema).away;
    return (away->nodes > 0 || away->cel_rules > 0) &&
           !ct_loosener_obstacle(loosenable->loosener, loosenable->tree->arena, schema) &&
           is_safe_in_template(loosenable->tree, schema);
}

void ct_loosenable_propose(const ct_loosenable *loosenable, const ct_schema *top,
                           const char *origin, ct_edits *edits) {
    ct_schema_totals away;
    if (ct_loosenable_has(loosenable, top, &away)) {
        CT_PUSH(loosenable->tree->arena, *edits,
                ct_edit_loosen(CT_EDIT_LOOSEN_IF_ALLOWED, top, origin));
        return;
    }
    for (const ct_schema *child = top->first_child; child; child = child->next_sibling)
        if (!child->in_junctor)
            ct_loosenable_propose(loosenable, child, origin, edits);
}
