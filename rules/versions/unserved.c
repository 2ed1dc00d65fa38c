#include "pack.h"

static ct_finding *report(const ct_host *h, ct_run *run, const ct_version *version) {
    ct_finding *f = ct_version_report(h, run, version, "is not served, but has a full schema");
    ct_version_describe(h, run, f, version);
    if (version->schema->nodes < h->option(run, "min-nodes"))
        h->soften(f, CT_NOTE);
    return f;
}

static void report_equal(const ct_host *h, ct_run *run, const ct_version *version) {
    ct_finding *f = report(h, run, version);
    h->soften(f, CT_NOTE);
    h->detail(f, "etcd stores the versions' equal schemas once, so a stub would make the "
                 "stored object grow");
    h->alternative(f, "any object that is still stored or managed in that version",
                   "drop the version once no cluster has it in status.storedVersions or in "
                   "objects' managedFields");
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    for (const ct_version *version = crd->versions; version && !ct_versions_reported_enough(h, run);
         version = version->next) {
        ct_stub_verdict verdict = h->stub_verdict(run, version);
        if (verdict == CT_STUB_EQUAL_SCHEMAS) {
            report_equal(h, run, version);
        } else if (verdict == CT_STUB_WORTHWHILE) {
            h->stub(run, version);
            h->fix(report(h, run, version), "strip --stub-unserved");
        }
    }
    /* For `--fix`, which also stubs the versions that got no finding, and says why it refuses. */
    for (const ct_version *version = crd->versions; version; version = version->next)
        h->stub(run, version);
}

static const ct_option options[] = {
    {sizeof(ct_option), "min-nodes", CT_OPTION_COUNT, "50",
     "The schema nodes from which this is a warning, and not a note"},
    {0},
};

const ct_rule ct_versions_unserved = {
    .size = sizeof(ct_rule),
    .id = "versions/unserved",
    .summary = "A version that is not served still has its full schema",
    .help =
        "No client can use a version with `served: false`, but the API server keeps its schema "
        "in memory and every size limit counts it. The version often has to stay, because "
        "objects were once stored or applied in it. Most of its schema does not.\n\n"
        "A stub is the schema loosened from its root, as by `strip --loosen .`. It keeps the "
        "defaults, the map and set lists, the atomic maps, the embedded resources and every nested "
        "object that managers may share, and accepts anything else. Stored objects then get the "
        "same defaults, and server-side apply merges and withdraws fields as before.\n\n"
        "What a stub gives up is validation and pruning. If an object stored in this version has "
        "a field that the schema had already lost, that field is read back wherever the version "
        "asked for allows it. And if the version is served again, it stores wrong values.\n\n"
        "The storage version is left alone. So are versions whose schemas are all equal, "
        "which etcd stores once.\n\n"
        "Below 50 nodes a schema takes less memory than the empty version does, so it gets "
        "only a note.",
    .bad = "- name: v1alpha1\n"
           "  served: false\n"
           "  storage: false\n"
           "  schema:\n"
           "    openAPIV3Schema:\n"
           "      type: object\n"
           "      properties:\n"
           "        spec: {type: object} # and hundreds of fields\n",
    .good = "- name: v1alpha1\n"
            "  served: false\n"
            "  storage: false\n"
            "  schema:\n"
            "    openAPIV3Schema:\n"
            "      type: object\n"
            "      x-kubernetes-preserve-unknown-fields: true\n"
            "      properties:\n"
            "        spec: {type: object, x-kubernetes-preserve-unknown-fields: true}\n",
    .severity = CT_WARNING,
    .flags = CT_RULE_EDITS_VERSIONS,
    .options = options,
    .on_crd = on_crd,
};
