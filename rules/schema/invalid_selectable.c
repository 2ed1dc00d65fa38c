/* selectableFields, in one version and across them. */
#include "invalid.h"

#include "string_set.h"

enum { MAX_SELECTABLE = 8 };

static void check_selectable(ct_check *c, const ct_node *entry) {
    ct_str path = ct_check_required(c, entry, "jsonPath");
    if (!path.len)
        return;
    const ct_node *field = c->h->follow_path(c->run, c->version->schema->node, path, false);
    if (ct_str_starts(path, ".metadata."))
        ct_check_value(c, ct_get(c, entry, "jsonPath"),
                       "remove it: the name and namespace can always be selected",
                       "the selectable field `%s` is in `metadata`", ct_quote(c, path).text);
    else if (!field)
        ct_check_relation(c, entry,
                          "write a path like `.spec.color` to a declared field outside any array",
                          "the selectable field `%s` is not in the schema", ct_quote(c, path).text);
    else if (!ct_str_among(ct_get_string(c, field, "type"),
                           CT_CHOICES("string", "integer", "boolean")))
        ct_check_relation(ct_because(c, "type"), entry, "select a field of one of those types",
                          "the selectable field `%s` is not a string, an integer or a boolean",
                          ct_quote(c, path).text);
}

static const ct_node *selectable_fields(const ct_check *c, const ct_version *version) {
    const ct_node *list = ct_get(c, version->node, "selectableFields");
    return c->h->count(list) ? list : NULL;
}

void ct_invalid_selectable_fields(ct_check *c) {
    const ct_node *list = selectable_fields(c, c->version);
    if (!list || !c->version->schema)
        return;
    const ct_node *entry = NULL;
    CT_EACH(entry, c, list) {
        check_selectable(c, entry);
    }
    ct_check_unique(c, list, "jsonPath");
    if (c->h->count(list) > MAX_SELECTABLE)
        ct_check_relation(ct_giving_up(c, "the queries that select by them"), list,
                          "remove the least needed",
                          "there are %zu selectable fields, and %d are allowed", c->h->count(list),
                          MAX_SELECTABLE);
}

/* Unlike ct_crd.equal_schemas, this ignores unknown keywords, which the server may have dropped. */
static bool schemas_agree(const ct_check *c) {
    const ct_version *first = c->crd->versions;
    for (const ct_version *other = first->next; other && !c->crd->equal_schemas;
         other = other->next)
        if (!first->schema || !other->schema || !c->h->schemas_equal(first->schema, other->schema))
            return false;
    return true;
}

/* The server moves what all versions have in common to the top of the spec, schemas and selectable
 * fields each by themselves, and then looks for the schema only beside the selectable fields. */
void ct_invalid_selectable_agreement(ct_check *c) {
    const ct_version *first = c->crd->versions;
    if (!first || !first->next)
        return;
    const ct_node *any = NULL;
    bool equal = true;
    for (const ct_version *version = first; version; version = version->next) {
        const ct_node *list = selectable_fields(c, version);
        any = any ? any : list;
        equal = equal && c->h->equal(list, selectable_fields(c, first));
    }
    if (!any || equal == schemas_agree(c))
        return;
    if (equal)
        ct_check_relation(
            c, any,
            "make the schemas equal, or list the selectable fields differently in one version",
            "all versions have the same `selectableFields`, but not the same schema");
    else
        ct_check_relation(
            c, any,
            "give all versions the same selectable fields, or let one schema differ, if only in a description",
            "all versions have the same schema, but not the same `selectableFields`");
}
