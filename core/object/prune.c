/* Which fields of a value the server would prune. */
#include "object/walk.h"

typedef struct pruner {
    const ct_validator *validator;
    bool rewrites_metadata;
} pruner;

/* x-kubernetes-preserve-unknown-fields on an array holds for its items too: that is `preserves`. */
static void prune(pruner *p, const ct_node *schema, ct_value value, bool preserves,
                  bool is_resource) {
    if (ct_node_type(value.node) < CT_SEQ)
        return;
    preserves |= CT_IS_SET(schema, PRESERVE);
    const ct_node *kid = NULL;
    if (value.node->type == CT_SEQ) {
        CT_EACH(kid, value.node) {
            prune(p, CT_KEYWORD(schema, ITEMS), ct_value_of_item(value, kid), preserves, false);
        }
        return;
    }
    is_resource |= CT_IS_SET(schema, EMBEDDED);
    if (is_resource)
        p->rewrites_metadata |= ct_check_resource(p->validator, value);
    const ct_node *additional = CT_KEYWORD(schema, ADDITIONAL);
    CT_EACH(kid, value.node) {
        ct_value field = ct_value_of_field(kid);
        if (is_resource && ct_is_resource_field(field.field))
            continue;
        const ct_node *declared = ct_schema_property(schema, field.field);
        /* `additionalProperties: true` keeps a field, but no field within that. */
        if (declared || ct_node_type(additional) != CT_NULL)
            prune(p, declared ? declared : additional, field, false, false);
        else if (!preserves)
            ct_violate(p->validator, field, (ct_violation){.kind = CT_VIOLATION_UNKNOWN_FIELD});
    }
}

bool ct_check_pruning(const ct_validator *validator, const ct_schema *schema, ct_value value) {
    pruner p = {.validator = validator};
    prune(&p, schema->node, value, false, !schema->parent);
    return p.rewrites_metadata;
}
