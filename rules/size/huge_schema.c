#include "pack.h"

/* Whether a field below this one is the better choice: it saves nearly as much, or this one is
 * nearly all of the schema and so would leave nothing validated. */
static bool is_wrapper(const ct_schema *field, const ct_schema *root) {
    int64_t nodes = field->nodes;
    int64_t enough = nodes * 10 > (int64_t)root->nodes * 9 ? nodes / 4 : nodes * 2 / 3;
    for (const ct_schema *child = ct_field_target(field)->first_child; child;
         child = child->next_sibling)
        if (child->link == CT_LINK_PROPERTY && child->nodes > enough)
            return true;
    return false;
}

/* Proposes to collapse the largest field that can be, if it has a tenth of the schema. */
static const ct_schema *propose_best(const ct_host *h, ct_run *run, const ct_schema *root,
                                     bool wrappers) {
    const ct_schema *best[CT_FIELD_TRIES + 1] = {0}; /* largest first; the last slot overflows */
    size_t count = 0;
    for (const ct_schema *schema = root->next; schema; schema = schema->next) {
        if (schema->nodes < 3 || schema->nodes < root->nodes / 10 ||
            !ct_field_is_candidate(schema) || is_wrapper(schema, root) != wrappers)
            continue;
        size_t at = count;
        for (; at > 0 && best[at - 1]->nodes < schema->nodes; at--)
            best[at] = best[at - 1];
        best[at] = schema;
        count += count < CT_FIELD_TRIES;
    }
    for (size_t i = 0; i < count; i++)
        if (ct_field_propose_collapse(h, run, best[i]))
            return best[i];
    return NULL;
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    const ct_schema *root = ct_schema_largest(h, crd);
    if (!root || root->nodes <= h->option(run, "max-nodes"))
        return;

    const ct_schema *field = propose_best(h, run, root, false);
    field = field ? field : propose_best(h, run, root, true);
    ct_finding *f = h->report(run, field ? field->node : NULL,
                              h->format(run, "%.*s has a schema of %s nodes", CT_FMT(crd->name),
                                        h->number(run, root->nodes)));
    h->set_version(f, root->version);
    h->detail(f, "the CRD takes an estimated %s of each API server's heap",
              h->bytes(run, crd->cost->heap_bytes));
    if (!field) {
        h->advise(f,
                  "see where the nodes are with `crdtrim size --by field`; no field with a tenth "
                  "of them can be collapsed");
        return;
    }
    h->set_field(f, field);
    h->detail(f,
              "%s has %s of the nodes; collapsed, it is no longer validated, defaulted or pruned",
              h->path(run, field), h->number(run, field->nodes));
    h->fix(f, "strip %s", ct_field_collapse_flag(h, run, field));
}

static const ct_option options[] = {
    {sizeof(ct_option), "max-nodes", CT_OPTION_COUNT, "2000",
     "The schema nodes that one version may have"},
    {0},
};

const ct_rule ct_size_huge_schema = {
    .size = sizeof(ct_rule),
    .id = "size/huge-schema",
    .summary = "A version's schema has thousands of nodes",
    .help = "An API server holds several forms of every schema node, so a schema's memory follows "
            "its nodes, and removing documentation frees little of it. The rule points at the "
            "largest field that can be replaced with the open schema and still be accepted by the "
            "server. Objects keep their data there, but it is no longer validated, defaulted or "
            "pruned, and its lists are no longer merged by key.\n\n"
            "2,000 nodes take over 10 MiB of heap. That leaves room for one embedded pod "
            "template, which has about 1,300, beside an operator's own fields.",
    .bad = "template:\n"
           "  type: object\n"
           "  properties:\n"
           "    containers: {type: array} # and thousands of nodes\n",
    .good = "template:\n"
            "  type: object\n"
            "  x-kubernetes-preserve-unknown-fields: true\n",
    .severity = CT_WARNING,
    .flags = CT_RULE_MEASURES_SIZE,
    .options = options,
    .on_crd = on_crd,
};
