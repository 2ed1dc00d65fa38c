#include "pack.h"

static void on_set(const ct_host *h, ct_run *run, const ct_set *set) {
    int64_t count = (int64_t)set->crd_count, most = h->option(run, "max");
    if (set->partial || count <= most)
        return;
    ct_finding *f =
        h->report_set(run, (ct_place){0}, NULL,
                      h->format(run, "%s CRDs are a lot for one cluster", h->number(run, count)));
    h->detail(
        f, "more than the %s allowed; their %s served versions make an estimated %s of OpenAPI v2",
        h->number(run, most), h->number(run, set->total->served_versions),
        h->bytes(run, set->total->openapi_v2_bytes));
    h->alternative(f, "the objects of any CRD that is deleted from a cluster",
                   "install only those in use: `crdtrim select PATH --used-by MANIFESTS`");
}

static const ct_option options[] = {
    {sizeof(ct_option), "max", CT_OPTION_COUNT, "300", "The CRDs that the inputs may have in all"},
    {0},
};

const ct_rule ct_size_crd_count = {
    .size = sizeof(ct_rule),
    .id = "size/crd-count",
    .summary = "There are hundreds of CRDs",
    .help =
        "Each CRD costs every API server memory, and clients time in discovery, whether or not "
        "it has objects. A cloud provider ships hundreds, of which one installation uses a "
        "few dozen. `crdtrim select` keeps those, or writes the list that makes Crossplane or "
        "Azure Service Operator install no others. Check the list before you use it: deleting a CRD "
        "from a cluster, as Helm and GitOps pruning do, deletes all its objects.\n\n"
        "Small control planes are reported to have trouble from about 300 CRDs. The rule is "
        "silent under `--batch`, where it sees only some of the files.",
    .bad = "kind: ManagedResourceActivationPolicy\n"
           "spec:\n"
           "  activate: [\"*\"]\n",
    .good = "kind: ManagedResourceActivationPolicy\n"
            "spec:\n"
            "  activate: [buckets.s3.aws.m.upbound.io]\n",
    .severity = CT_WARNING,
    .flags = CT_RULE_MEASURES_SIZE | CT_RULE_LIMIT | CT_RULE_OF_TOTALS,
    .options = options,
    .on_set = on_set,
};
