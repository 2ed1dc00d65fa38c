#include "pack.h"

static void on_set(const ct_host *h, ct_run *run, const ct_set *set) {
    if (!h->limit_counts(run, CT_LIMIT_OLM))
        return;
    for (const ct_package *package = set->packages; package; package = package->next) {
        ct_limited_size size = {package->packed_bytes, CT_MAX_OLM, 0};
        if (package->type != CT_PACKAGE_OLM || !ct_limit_is_near(h, run, size))
            continue;
        ct_finding *f = ct_limit_report_package(h, run, package, size, "OLM's ConfigMap");
        h->fix(f, "strip --minify");
        ct_limit_offer_package_fit(h, run, f, size, CT_LIMIT_OLM);
    }
}

static const ct_option options[] = {
    {sizeof(ct_option), "warn-at", CT_OPTION_PERCENT, "85%",
     "The share of the limit past which there is a warning"},
    {0},
};

const ct_rule ct_size_olm_limit = {
    .size = sizeof(ct_rule),
    .id = "size/olm-limit",
    .summary = "An operator bundle is too big for OLM",
    .help = "Operator Lifecycle Manager unpacks a bundle into one ConfigMap of at most 1,048,576 "
            "bytes, with each manifest compressed and then base64-encoded. The figure is an "
            "estimate, made by packing the files in the same way.\n\n"
            "Past 85% of the limit this is a warning, as it is in `operator-sdk bundle validate`.",
    .bad = "# manifests/ has megabytes of CRDs, with every field like this:\n"
           "image:\n"
           "  description: Container image name.\n"
           "  type: string\n",
    .good = "image:\n"
            "  type: string\n",
    .severity = CT_ERROR,
    .flags = CT_RULE_MEASURES_SIZE | CT_RULE_LIMIT,
    .options = options,
    .on_set = on_set,
};
