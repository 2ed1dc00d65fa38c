/* schema/pruned-metadata: a nested `metadata` that declares no fields, and so keeps none. */
#include "fields.h"

static bool is_pruned(const ct_check *c, const ct_schema *schema) {
    return ct_str_is(schema->name, "metadata") && schema->link == CT_LINK_PROPERTY &&
           !schema->in_junctor && !c->h->count(schema->properties) &&
           ct_str_is(ct_get_string(c, schema->node, "type"), "object") &&
           !ct_keeps_undeclared(c, schema) && !ct_is_implied(c, schema->parent, schema->name) &&
           !ct_str_is(ct_top_field(schema)->name, "status");
}

/* Every pod's spec brings this one along, and few people put anything in it. */
static bool is_of_ephemeral_volume(const ct_schema *metadata) {
    return ct_str_is(metadata->parent->name, "volumeClaimTemplate") &&
           ct_str_is(metadata->parent->parent->name, "ephemeral");
}

static void gather(ct_check *c, bool of_ephemeral_volumes) {
    for (c->version = c->crd->versions; c->version; c->version = c->version->next)
        for (c->schema = c->version->served ? c->version->schema : NULL; c->schema;
             c->schema = c->schema->next)
            if (is_pruned(c, c->schema) &&
                is_of_ephemeral_volume(c->schema) == of_ephemeral_volumes)
                ct_check_relation(
                    c, c->schema->node,
                    "declare `labels` and `annotations` in it; controller-gen does so with `crd:generateEmbeddedObjectMeta=true`",
                    "the schema declares no fields, so the server keeps none");
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    if (crd->fragment || crd->legacy)
        return;
    ct_check *c = ct_check_at_crd(h, run, crd);
    gather(c, false);
    c->is_minor = !c->count;
    gather(c, true);
    ct_check_report(c, "drops what is put in a `metadata`");
}

const ct_rule ct_schema_pruned_metadata = {
    .size = sizeof(ct_rule),
    .id = "schema/pruned-metadata",
    .summary = "A nested `metadata` declares no fields, so all that is put in it is lost",
    .help =
        "The server knows the fields of `metadata` only at the root of an object and in an "
        "`x-kubernetes-embedded-resource`. Anywhere else, as in a pod's template, a bare "
        "`type: object` has no fields. kubectl then refuses an object that has labels there, and "
        "for clients without strict validation the server drops them. controller-gen "
        "writes such a schema for every nested `ObjectMeta`, unless it is given "
        "`crd:generateEmbeddedObjectMeta=true`.\n\n"
        "This is only a note if each such field is in `ephemeral.volumeClaimTemplate`, which comes "
        "with every list of a pod's volumes. `status`, versions that are not served, and Helm "
        "templates without `--render` are left alone.",
    .bad = "template:\n"
           "  type: object\n"
           "  properties:\n"
           "    metadata: {type: object}\n",
    .good = "template:\n"
            "  type: object\n"
            "  properties:\n"
            "    metadata:\n"
            "      type: object\n"
            "      properties:\n"
            "        labels: {type: object, additionalProperties: {type: string}}\n",
    .severity = CT_WARNING,
    .flags = CT_RULE_NO_HINTS,
    .on_crd = on_crd,
};
