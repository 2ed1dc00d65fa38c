#include "pack.h"

static const char open_schema[] =
    "{\"type\":\"object\",\"x-kubernetes-preserve-unknown-fields\":true}";

static bool has_idle_schema(const ct_host *h, const ct_version *version) {
    return !version->served && !version->storage && version->schema && !version->crd->fragment &&
           !version->crd->shared_schema && !ct_version_is_stub(h, version) &&
           h->json_bytes(version->schema->node) > (int64_t)strlen(open_schema);
}

static void on_version(const ct_host *h, ct_run *run, const ct_version *version) {
    if (!has_idle_schema(h, version) || ct_versions_enough(h, run))
        return;
    bool equal = version->crd->equal_schemas;
    const char *obstacle = equal ? NULL : h->collapse_obstacle(run, version->schema);
    if (!equal && !obstacle)
        h->collapse(run, version->schema);

    ct_finding *f = ct_version_report(h, run, version, "is not served, but has a full schema");
    ct_version_describe(h, run, f, version);
    if (equal || version->schema->nodes < h->option(run, "min-nodes"))
        h->soften(f, CT_NOTE);
    if (equal) {
        h->detail(f, "etcd stores the versions' equal schemas once, so a stub would make the "
                     "stored object grow");
        h->advise(f, "drop the version once no cluster has it in status.storedVersions or in "
                     "objects' managedFields");
    } else if (obstacle) {
        h->detail(f, "the schema cannot be stubbed yet: %s", obstacle);
        h->advise(f, "remove that from the version, then run `crdtrim strip --stub-unserved`");
    } else {
        h->fix(f, "strip --stub-unserved");
    }
}

/* Every stub, where no finding is credited with it: `strip` also does those past the first twenty,
 * and says why it refuses those that have an obstacle. */
static void on_crd_end(const ct_host *h, ct_run *run, const ct_crd *crd) {
    if (crd->equal_schemas)
        return;
    for (const ct_version *version = crd->versions; version; version = version->next)
        if (has_idle_schema(h, version))
            h->collapse(run, version->schema);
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
    .help = "No client can use a version with `served: false`, but the API server keeps its schema "
            "in memory and every size limit counts it. The version often has to stay, because "
            "objects were once stored or applied in it. Its schema does not: with the open schema "
            "those objects read back whole. Defaults of that version are no longer filled in.\n\n"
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
            "      x-kubernetes-preserve-unknown-fields: true\n",
    .severity = CT_WARNING,
    .flags = CT_RULE_EDITS_VERSIONS,
    .options = options,
    .on_version = on_version,
    .on_crd_end = on_crd_end,
};
