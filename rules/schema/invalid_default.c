/* A default: where it may stand, and the violations that the host finds in it. */
#include "invalid.h"

static void note_violation(void *context, const ct_violation *v) {
    ct_check *c = context;
    const char *advice = v->advice ? v->advice : "correct the default, or the schema";
    c->cause = v->cause;
    if (*v->path)
        ct_check_relation(c, v->value, advice, "`%s` in the default %s", v->path, v->problem);
    else
        ct_check_relation(c, v->value, advice, "the default %s", v->problem);
}

void ct_invalid_default(ct_check *c, const ct_keywords *k) {
    const ct_node *value = k->values[CT_KW_DEFAULT];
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
    }
    /* The server never looks at a default below additionalProperties. In a template, both the
     * default and its schema may have parts that are not to be seen. */
    if (!in_map && !c->crd->document->is_template)
        c->h->validate(c->run, c->schema, value, note_violation, c);
}
