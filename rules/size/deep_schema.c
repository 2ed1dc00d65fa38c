#include "pack.h"

/* Loosening ends the nesting only if nothing below the field leads to a default or a marker. */
static void advise_loosening(const ct_host *h, ct_run *run, ct_finding *f, const ct_schema *field,
                             int64_t most) {
    while (field && (field->depth > most || field->link != CT_LINK_PROPERTY || field->in_junctor))
        field = field->parent;
    if (!field)
        return;
    const ct_version *version = field->version;
    ct_field_edit loosening = ct_field_loosening(h, run, version->crd);
    ct_field_edit collapsing = ct_field_collapsing(h, run);
    if (ct_fields_allow(&loosening, &field, 1) &&
        ct_field_nodes_freed(&loosening, field, version) >=
            ct_field_nodes_freed(&collapsing, field, version))
        h->alternative(f, CT_LOOSENING_LOSS, "end that path with `crdtrim strip --loosen %s`",
                       h->field_argument(run, field));
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    int64_t most = h->option(run, "max-depth"), beyond = 0;
    const ct_schema *deepest = NULL;
    for (const ct_version *version = crd->versions; version; version = version->next)
        for (const ct_schema *schema = version->schema; schema; schema = schema->next) {
            if (schema->depth <= most)
                continue;
            beyond++;
            if (!deepest || schema->depth > deepest->depth)
                deepest = schema;
        }
    if (!deepest)
        return;

    ct_finding *f = h->report(
        run, deepest->node,
        h->format(run, "%.*s nests fields %u deep", CT_FMT(crd->name), (unsigned)deepest->depth));
    h->identify(f, "", deepest->depth);
    h->set_version(f, deepest->version);
    h->set_field(f, deepest);
    h->detail(f, "%s of its %s schema nodes %s below depth %s, down to %s", h->number(run, beyond),
              h->number(run, crd->cost->schema_nodes), beyond == 1 ? "lies" : "lie",
              h->number(run, most), h->path(run, deepest));
    if (crd->generated)
        return;
    advise_loosening(h, run, f, deepest, most);
    h->alternative(f, CT_COLLAPSE_LOSS,
                   "end the nesting at a field on that path with `crdtrim strip --collapse FIELD`");
}

static const ct_option options[] = {
    {sizeof(ct_option), "max-depth", CT_OPTION_COUNT, "14",
     "The segments that a field's path may have; `spec` is 1"},
    {0},
};

const ct_rule ct_size_deep_schema = {
    .size = sizeof(ct_rule),
    .id = "size/deep-schema",
    .summary = "A schema nests fields very deeply",
    .help = "A schema cannot be recursive, so generators unroll a recursive type to some depth, "
            "and each level multiplies the nodes. Very long field paths are the sign of that, or "
            "of whole resources embedded in one another. Arrays and maps add nothing to the "
            "depth.\n\n"
            "The deepest fields of a pod template are at depth 10 in a Deployment and 12 in a "
            "CronJob, so the rule allows 14.",
    .bad = "not:\n"
           "  properties:\n"
           "    not:\n"
           "      properties:\n"
           "        not: {type: object} # and so on\n",
    .good = "not:\n"
            "  type: object\n"
            "  x-kubernetes-preserve-unknown-fields: true\n",
    .severity = CT_NOTE,
    .flags = CT_RULE_MEASURES_SIZE,
    .options = options,
    .on_crd = on_crd,
};
