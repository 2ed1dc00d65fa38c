#include "fields.h"

const ct_schema *ct_top_field(const ct_schema *schema) {
    while (schema->parent && schema->parent->parent)
        schema = schema->parent;
    return schema;
}

bool ct_schema_is_within(const ct_schema *schema, const ct_schema *outer) {
    while (schema && schema != outer)
        schema = schema->parent;
    return schema != NULL;
}

const ct_schema *ct_schema_child(const ct_schema *schema, ct_link link, ct_str name) {
    const ct_schema *kid = schema->first_child;
    while (kid &&
           (kid->link != link || (link == CT_LINK_PROPERTY && !ct_str_equal(kid->name, name))))
        kid = kid->next_sibling;
    return kid;
}

bool ct_requires(const ct_check *c, const ct_node *object, ct_str name) {
    const ct_node *names = ct_get(c, object, "required");
    const ct_node *each = NULL;
    CT_EACH(each, c, names) {
        if (ct_str_equal(ct_string(c, each), name))
            return true;
    }
    return false;
}

bool ct_keeps_undeclared(const ct_check *c, const ct_schema *schema) {
    const ct_node *additional = ct_get(c, schema->node, "additionalProperties");
    if (c->h->type(additional) == CT_MAP || c->h->is_true(additional))
        return true;
    /* x-kubernetes-preserve-unknown-fields on an array holds for its items too. */
    for (; !ct_get_flag(c, schema->node, "x-kubernetes-preserve-unknown-fields");
         schema = schema->parent)
        if (schema->link != CT_LINK_ITEMS)
            return false;
    return true;
}

static bool is_resource(const ct_check *c, const ct_schema *schema) {
    return !schema->parent || ct_get_flag(c, schema->node, "x-kubernetes-embedded-resource");
}

bool ct_is_implied(const ct_check *c, const ct_schema *object, ct_str name) {
    if (is_resource(c, object) && ct_is_resource_field(name))
        return true;
    for (const ct_schema *schema = object; schema->parent; schema = schema->parent)
        if (ct_str_is(schema->name, "metadata") && is_resource(c, schema->parent))
            return true;
    return false;
}
