/* A default: where it may stand, and that pruning leaves it whole. CEL rules are not run on it. */
#include "invalid.h"

#include "defaults.h"

typedef struct pruner {
    ct_check *c;
    bool is_rewritten; /* some metadata in the default is */
} pruner;

static void prune(pruner *p, const ct_node *schema, ct_part part, bool preserves, bool is_resource);

static void prune_fields(pruner *p, const ct_node *schema, ct_part map, bool preserves,
                         bool is_resource) {
    ct_check *c = p->c;
    if (is_resource)
        p->is_rewritten |= ct_default_check_resource(c, map);
    const ct_node *properties = ct_get(c, schema, "properties");
    const ct_node *additional = ct_get(c, schema, "additionalProperties");
    const ct_node *entry = NULL;
    CT_EACH(entry, c, map.node) {
        ct_part field = ct_part_field(c, entry);
        if (is_resource && ct_str_among(field.field, CT_CHOICES("apiVersion", "kind", "metadata")))
            continue;
        const ct_node *declared = c->h->get(properties, field.field);
        /* `additionalProperties: true` keeps a field, but no field within that. */
        if (declared || additional)
            prune(p, declared ? declared : additional, field, false, false);
        else if (!preserves)
            ct_default_fault(c, field, "correct its name, declare it in `properties`, or remove it",
                             "is not in the schema, so it would be pruned");
    }
}

/* x-kubernetes-preserve-unknown-fields on an array holds for its items too. */
static void prune(pruner *p, const ct_node *schema, ct_part part, bool preserves,
                  bool is_resource) {
    ct_check *c = p->c;
    ct_type type = c->h->type(part.node);
    if (type < CT_SEQ)
        return;
    preserves |= ct_get_flag(c, schema, "x-kubernetes-preserve-unknown-fields");
    if (type == CT_MAP) {
        prune_fields(p, schema, part, preserves,
                     is_resource || ct_get_flag(c, schema, "x-kubernetes-embedded-resource"));
        return;
    }
    const ct_node *items = ct_get(c, schema, "items");
    const ct_node *item = NULL;
    CT_EACH(item, c, part.node) {
        prune(p, items, ct_part_item(part, item), preserves, false);
    }
}

void ct_invalid_default(ct_check *c, const ct_keywords *k) {
    const ct_node *value = k->values[CT_KW_DEFAULT];
    const ct_schema *meta = NULL;
    bool in_map = false;
    for (const ct_schema *schema = c->schema; schema->parent; schema = schema->parent) {
        in_map |= schema->link == CT_LINK_ADDITIONAL;
        if (!ct_invalid_is_resource_meta(c, schema))
            continue;
        if (in_map || !schema->parent->parent) {
            ct_check_relation(ct_giving_up(c, "that default"), value, "remove the default",
                              "`default` cannot be used in this part of a resource's `%s`",
                              ct_quote(c, schema->name).text);
            return;
        }
        meta = schema;
    }
    /* The server never looks at a default below additionalProperties. In a template, both the
     * default and its schema may have parts that are not to be seen. */
    if (in_map || c->crd->document->is_template)
        return;
    pruner p = {.c = c};
    if (meta)
        ct_default_check_in_meta(c, meta, value);
    else
        prune(&p, c->schema->node, (ct_part){.node = value}, false, !c->schema->parent);
    ct_default_validate(c, k, p.is_rewritten);
}
