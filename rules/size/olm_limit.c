#include "pack.h"

static void on_set(const ct_host *h, ct_run *run, const ct_set *set) {
    if (!h->limit_counts(run, CT_LIMIT_OLM))
        return;
    for (const ct_package *package = set->packages; package; package = package->next) {
        ct_limited_size size = {package->packed_bytes, CT_MAX_OLM, 0};
        if (package->type != CT_PACKAGE_OLM || !ct_limit_is_near(h, run, size))
            continue;
        ct_finding *f = ct_limit_report_package(h, run, package, size, "OLM's ConfigMap");
        h->advise(f, "write its CRDs as one-line JSON with `crdtrim strip --minify`, which loses "
                     "only comments");
        ct_limit_offer_package_fit(h, run, f, size, CT_LIMIT_OLM);
    }
}

const ct_rule ct_size_olm_limit = {
    .size = sizeof(ct_rule),
    .id = "size/olm-limit",
    .summary = "An operator bundle is too big for OLM",
    .help = "Operator Lifecycle Manager unpacks a bundle into one ConfigMap of at most 1,048,576 "
            "bytes, with each manifest compressed and then base64-encoded. The figure is an "
            "estimate, made by packing the files in the same way.\n\n"
            "Past 90% of the limit this is a warning, since the next release may not install.",
    .bad = "# manifests/ has megabytes of CRDs, with every field like this:\n"
           "image:\n"
           "  description: Container image name.\n"
           "  type: string\n",
    .good = "image:\n"
            "  type: string\n",
    .severity = CT_ERROR,
    .flags = CT_RULE_MEASURES_SIZE,
    .options = ct_limit_options,
    .on_set = on_set,
};
