#include "cel/dependents.h"

#include "schema/access.h"

const ct_cel_decl *ct_cel_declared(const ct_cel_rules *rules, const ct_node *schema) {
    return ct_table_get(&rules->decls.by_node, ct_node_address(&schema));
}

/* Where nothing else bounds how often a value occurs, the server divides the size of a request by
 * that of the smallest such value, which `required` makes. A smaller value thus raises the cost of
 * its own rules, and of the rules that run over its list. */
static ct_cel_dependent dearer_rule(const ct_cel_rules *rules, const ct_schema *schema) {
    const ct_cel_decl *decl = ct_cel_declared(rules, schema->node);
    if (!decl || decl->min_bytes <= 2) /* it is 0 if no cost has asked for it */
        return (ct_cel_dependent){0};
    CT_VEC(const ct_node *) smaller = {0};
    for (const ct_schema *each = schema;; each = each->parent) {
        CT_PUSH(rules->decls.arena, smaller, each->node);
        if (each->link != CT_LINK_PROPERTY ||
            !ct_cel_field_is_needed(each->parent->node, each->name, each->node))
            break;
    }
    ct_cel_trial trial = {smaller.at, smaller.len, -1, decl->min_bytes - 2};
    for (const ct_schema *owner = schema->parent; owner; owner = owner->parent) {
        for (const ct_cel_expression *each = ct_cel_rules_of(rules, owner);
             each && each->schema == owner; each = each->next) {
            uint64_t cost = ct_cel_try(rules, each, &trial);
            if (cost > CT_MAX_CEL_RULE && cost > each->cost)
                return (ct_cel_dependent){CT_CEL_WOULD_COST_MORE, each, each->node, cost};
        }
    }
    return (ct_cel_dependent){0};
}

/* Whether values that are written differently may be equal under the node's own keywords: by a
 * default, by the order of a set or map list, or by a format such as date-time. */
static bool bears_on_equality(const ct_node *schema) {
    static const char *const formats[] = {"date", "date-time", "duration", NULL};
    return ct_node_type(CT_KEYWORD(schema, DEFAULT)) != CT_NULL ||
           ct_schema_is_merged_list(schema) ||
           ct_str_among(ct_node_string(CT_KEYWORD(schema, FORMAT)), formats);
}

static ct_cel_dependent comparing_rule(const ct_cel_rules *rules, const ct_schema *schema) {
    const ct_cel_expression *rule = NULL;
    for (const ct_schema *outer = schema; outer && !rule; outer = outer->parent) {
        const ct_cel_decl *decl = ct_cel_declared(rules, outer->node);
        rule = decl && decl->compared_by && decl->compared_by->schema != schema ? decl->compared_by
                                                                                : NULL;
    }
    const ct_schema *inner = schema->next;
    for (uint32_t i = 1; rule && i < schema->nodes; i++, inner = inner->next)
        if (bears_on_equality(inner->node))
            return (ct_cel_dependent){CT_CEL_COMPARES, rule, rule->node, 0};
    return (ct_cel_dependent){0};
}

const ct_cel_expression *ct_cel_exposing_rule(const ct_cel_rules *rules, const ct_schema *schema) {
    for (const ct_schema *outer = schema; outer; outer = outer->parent) {
        const ct_cel_decl *decl = ct_cel_declared(rules, outer->node);
        if (decl && decl->exposed_by && decl->exposed_by->schema != schema)
            return decl->exposed_by;
    }
    return NULL;
}

ct_cel_dependent ct_cel_dependent_of(const ct_cel_rules *rules, const ct_schema *schema) {
    const ct_cel_decl *decl = ct_cel_declared(rules, schema->node);
    if (decl && decl->read_by)
        return (ct_cel_dependent){CT_CEL_READS_INSIDE, decl->read_by, decl->read_by->node, 0};
    if (decl && decl->passed_by)
        return (ct_cel_dependent){CT_CEL_READS_INSIDE, decl->passed_by,
                                  CT_GET(decl->passed_by->entry, "fieldPath"), 0};
    const ct_cel_expression *exposing = ct_cel_exposing_rule(rules, schema);
    if (exposing)
        return (ct_cel_dependent){CT_CEL_MAY_READ_INSIDE, exposing, exposing->node, 0};
    ct_cel_dependent comparing = comparing_rule(rules, schema);
    return comparing.need ? comparing : dearer_rule(rules, schema);
}
