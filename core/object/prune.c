/* Which fields of a value the server would prune. */
#include "object/walk.h"

/* x-kubernetes-preserve-unknown-fields on an array holds for its items too: that is `preserves`.
 * Gives whether the server rewrites the metadata of a resource in the value. */
static bool prune(const ct_validator *v, const ct_node *schema, ct_value value, bool preserves,
                  bool is_resource) {
    if (ct_node_type(value.node) < CT_SEQ)
        return false;
    preserves |= CT_IS_SET(schema, PRESERVE);
    bool rewrites_metadata = false;
    const ct_node *kid = NULL;
    if (value.node->type == CT_SEQ) {
        CT_EACH(kid, value.node) {
            rewrites_metadata |=
                prune(v, CT_KEYWORD(schema, ITEMS), ct_value_of_item(value, kid), preserves, false);
        }
        return rewrites_metadata;
    }
    is_resource |= CT_IS_SET(schema, EMBEDDED);
    rewrites_metadata = is_resource && ct_check_resource(v, value);
    const ct_node *additional = CT_KEYWORD(schema, ADDITIONAL);
    CT_EACH(kid, value.node) {
        ct_value field = ct_value_of_field(kid);
        if (is_resource && ct_is_resource_field(field.field))
            continue;
        const ct_node *declared = ct_schema_property(schema, field.field);
        /* `additionalProperties: true` keeps a field, but no field within that. */
        if (declared || ct_node_type(additional) != CT_NULL)
            rewrites_metadata |= prune(v, declared ? declared : additional, field, false, false);
        else if (!preserves)
            ct_violate(v, field, (ct_violation){.kind = CT_VIOLATION_UNKNOWN_FIELD});
    }
    return rewrites_metadata;
}

bool ct_check_pruning(const ct_validator *validator, const ct_schema *schema, ct_value value) {
    return prune(validator, schema->node, value, false, !schema->parent);
}
