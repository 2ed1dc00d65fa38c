#include "pack.h"

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    if (crd->fragment)
        return;
    const ct_version *current = ct_versions_current(h, crd);
    for (const ct_version *version = crd->versions; version; version = version->next) {
        if (!version->deprecated || !version->served)
            continue;
        if (current) {
            ct_version_report_drop(h, run, version, current, "is deprecated, but still served");
            continue;
        }
        if (ct_versions_reported_enough(h, run))
            return;
        ct_finding *f =
            ct_version_report(h, run, version, "is deprecated, and no version succeeds it");
        ct_version_describe(h, run, f, version);
        h->alternative(f, "every object of the kind that a cluster has",
                       "if nothing uses the kind, leave the CRD out: `crdtrim select --used-by` "
                       "keeps only those in use");
    }
}

const ct_rule ct_versions_deprecated = {
    .size = sizeof(ct_rule),
    .id = "versions/deprecated",
    .summary = "A deprecated version is still served",
    .help =
        "A version marked `deprecated: true` costs as much as any other for as long as it is "
        "served. If your clusters have no clients of it and never stored objects in it, you "
        "need not wait for its authors to remove it. Otherwise move its clients first: dropping "
        "it breaks every client and manifest that still names it.\n\n"
        "This is a note, since a deprecation is meant to last some releases. There is no "
        "threshold: even a small served version takes about 0.7 MiB of an API server's heap.",
    .bad = "versions:\n"
           "- {name: v1beta1, served: true, storage: false, deprecated: true}\n"
           "- {name: v1, served: true, storage: true}\n",
    .good = "versions:\n"
            "- {name: v1, served: true, storage: true}\n",
    .severity = CT_NOTE,
    .flags = CT_RULE_EDITS_VERSIONS,
    .on_crd = on_crd,
};
