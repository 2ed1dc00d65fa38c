#include "pack.h"

/* Exactly, in the largest unit that divides it. */
static const char *as_typed(const ct_host *h, ct_run *run, int64_t bytes) {
    static const char *const units[] = {"", "Ki", "Mi", "Gi"};
    int unit = 0;
    for (; unit < 3 && bytes % 1024 == 0; unit++)
        bytes /= 1024;
    return h->format(run, "%lld%s", (long long)bytes, units[unit]);
}

static void on_set(const ct_host *h, ct_run *run, const ct_set *set) {
    const ct_cost *total = set->total;
    int64_t budget = h->option(run, "budget");
    if (set->partial || budget == 0 || total->heap_bytes <= budget)
        return;
    ct_finding *f =
        h->report_set(run, (ct_place){0}, NULL,
                      h->format(run, "the CRDs take an estimated %s of each API server's heap",
                                h->bytes(run, total->heap_bytes)));
    h->detail(f, "the budget is %s; resident memory grows by an estimated %s to %s",
              h->bytes(run, budget), h->bytes(run, set->rss_low), h->bytes(run, set->rss_high));
    /* The set lists no inactive definition, but its total has their heap. */
    int64_t inactive = total->heap_bytes;
    for (const ct_summary *crd = set->crds; crd; crd = crd->next)
        inactive -= crd->cost->heap_bytes;
    if (inactive > 0)
        h->detail(f, "inactive Crossplane definitions take %s of the heap",
                  h->bytes(run, inactive));
    if (inactive > budget) {
        h->alternative(f, "the kinds that they define",
                       "install fewer providers: no activation policy frees a definition");
        return;
    }
    h->detail(f, "memory follows versions (%s) and schema nodes (%s) far more than documentation",
              h->number(run, total->versions), h->number(run, total->schema_nodes));
    h->alternative(f, "the objects of any CRD that is deleted from a cluster",
                   "install only the CRDs in use: `crdtrim select PATH --used-by MANIFESTS`");
    h->alternative(f, "some validation",
                   "validate only the fields in use: `crdtrim strip --loosen-unused --used-by "
                   "MANIFESTS -i PATH`");
    h->fix(f, "fit --allow stub,loosen --max-memory %s", as_typed(h, run, budget));
    if (total->versions > (int64_t)set->crd_count)
        h->alternative(
            f, "versions that clients may use",
            "drop old versions; `crdtrim size --by version --sort memory` shows what each takes");
}

static const ct_option options[] = {
    {sizeof(ct_option), "budget", CT_OPTION_BYTES, "1Gi",
     "The estimated heap that all CRDs together may take in one API server; 0 for no budget"},
    {0},
};

const ct_rule ct_size_memory = {
    .size = sizeof(ct_rule),
    .id = "size/memory",
    .summary = "The CRDs together take more of an API server's memory than the budget",
    .help =
        "Every API server holds each CRD's schemas in memory before any object exists. The "
        "figure is an estimate of that live heap, from a model fitted to a real server; "
        "resident memory is about twice as much. Fewer CRDs, versions and schema nodes bring "
        "it down. Removing documentation does little. Loosening removes nodes, while valid "
        "objects are stored and merged as before: `fit --max-memory` is offered, with its "
        "saving, if a trial of it meets the budget. Crossplane's definitions count too, since the server holds even an inactive one.\n\n"
        "The default of 1 GiB is over ten times an empty server's heap, and takes some "
        "hundreds of CRDs to reach. Set the budget to what your control plane can spare. The "
        "rule is silent under `--batch`, where it sees only some of the files.",
    .bad = "# All of a cloud provider's CRDs, and in .crdtrim.yaml:\n"
           "rules:\n"
           "  size/memory: {budget: 256Mi}\n",
    .good = "# The few dozen that `crdtrim select` keeps:\n"
            "rules:\n"
            "  size/memory: {budget: 256Mi}\n",
    .severity = CT_WARNING,
    .flags = CT_RULE_MEASURES_SIZE | CT_RULE_LIMIT | CT_RULE_OF_TOTALS,
    .options = options,
    .on_set = on_set,
};
