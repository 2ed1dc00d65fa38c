#include "pack.h"

/* Whether `versions/unserved` or `versions/deprecated` reports it. */
static bool has_other_finding(const ct_host *h, ct_run *run, const ct_version *version) {
    if (version->served)
        return version->deprecated;
    ct_stub_verdict verdict = h->stub_verdict(run, version);
    return verdict == CT_STUB_EQUAL_SCHEMAS || verdict == CT_STUB_WORTHWHILE;
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    if (crd->cost->versions < 2 || crd->fragment)
        return;
    const ct_version **originals = ct_versions_originals(h, run, crd), **original = originals;
    for (const ct_version *version = crd->versions; version; version = version->next, original++) {
        if (!*original || has_other_finding(h, run, version))
            continue;
        bool same_docs = h->equal(version->schema->node, (*original)->schema->node);
        ct_version_report_drop(h, run, version, *original,
                               h->format(run, "has the same schema as %.*s%s",
                                         CT_FMT((*original)->name),
                                         same_docs ? "" : ", but for documentation"));
    }
    /* For `--fix`, which also drops the duplicates that another rule reports. */
    original = originals;
    for (const ct_version *version = crd->versions; version; version = version->next, original++)
        if (*original && has_other_finding(h, run, version))
            ct_version_propose_drop(h, run, version);
}

const ct_rule ct_versions_duplicate = {
    .size = sizeof(ct_rule),
    .id = "versions/duplicate",
    .summary = "Two versions have the same schema, but for documentation",
    .help = "A version that was promoted without change leaves two copies of one schema. Each "
            "counts in full towards the limit of `kubectl apply`, and each served version takes "
            "about 0.7 MiB of an API server's heap before its first field. Clients of the older "
            "one have only their `apiVersion` to change.\n\n"
            "The version reported is the one that is not served, or that Kubernetes prefers less. "
            "Deprecate it first. Dropping it breaks every client and manifest that still names it. "
            "A version gets one finding, so one that `versions/deprecated` or `versions/unserved` "
            "would report is left to that rule. There is no threshold, since even a small version "
            "has that fixed cost.",
    .bad = "versions:\n"
           "- {name: v1beta1, served: true, storage: false, schema: &same {}}\n"
           "- {name: v1, served: true, storage: true, schema: *same}\n",
    .good = "versions:\n"
            "- {name: v1, served: true, storage: true, schema: {}}\n",
    .severity = CT_NOTE,
    .flags = CT_RULE_EDITS_VERSIONS,
    .on_crd = on_crd,
};
