#include "pack.h"

/* Proposes to drop the versions, and gives the flags that do. */
static const char *propose_drops(const ct_host *h, ct_run *run, const ct_version *const *versions,
                                 size_t count) {
    const char **flags = h->alloc(run, count * sizeof *flags);
    for (size_t i = 0; i < count; i++) {
        h->remove(run, versions[i]->node, CT_BEHAVIOUR, 0);
        flags[i] = ct_version_drop_flag(h, run, versions[i]);
    }
    return ct_joined(h, run, flags, count);
}

static ct_finding *report(const ct_host *h, ct_run *run, const ct_crd *crd) {
    ct_finding *f = h->report(run, NULL,
                              h->format(run, "%.*s has %s", CT_FMT(crd->name),
                                        ct_counted(h, run, crd->cost->versions, "version")));
    h->detail(f, "more than the %s allowed; with %s served, an estimated %s of heap",
              h->number(run, h->option(run, "max")), h->number(run, crd->cost->served_versions),
              h->bytes(run, crd->cost->heap_bytes));
    return f;
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    int64_t most = h->option(run, "max");
    if (crd->cost->versions <= most || crd->fragment)
        return;

    size_t count, dropped = 0;
    const ct_sorted_version *sorted = ct_versions_sort(h, run, crd, &count);
    const ct_version **drops = h->alloc(run, count * sizeof(const ct_version *));
    /* From the least useful up, and never the most useful. */
    for (size_t i = count; i > 1 && (int64_t)(count - dropped) > most; i--)
        if (ct_version_can_drop(h, run, sorted[i - 1].version))
            drops[dropped++] = sorted[i - 1].version;

    if ((int64_t)(count - dropped) > most) {
        h->advise(report(h, run, crd),
                  "migrate stored objects to the latest version and take the others out of "
                  "status.storedVersions; then they can be dropped");
        propose_drops(h, run, drops, dropped); /* `--fix` still drops what it can */
        return;
    }
    const char *flags = propose_drops(h, run, drops, dropped);
    ct_finding *f = report(h, run, crd);
    h->detail(f, "before an upgrade drops a version, move its clients on and see that no "
                 "cluster has it in status.storedVersions or in objects' managedFields");
    h->fix(f, "strip%s", flags);
}

static const ct_option options[] = {
    {sizeof(ct_option), "max", CT_OPTION_COUNT, "3",
     "The versions that a CRD may have, served or not"},
    {0},
};

const ct_rule ct_versions_too_many = {
    .size = sizeof(ct_rule),
    .id = "versions/too-many",
    .summary = "A CRD has more versions than a migration needs",
    .help = "Each version has its own schema, which every size limit counts and every API server "
            "holds in memory. The fix drops unserved versions first, then those that Kubernetes "
            "prefers least, and never one that objects are known to be stored in.\n\n"
            "Three are enough for the current version, the one that clients are leaving, and one "
            "that is being tried out or retired.",
    .bad = "versions:\n"
           "- {name: v1alpha1, served: false, storage: false}\n"
           "- {name: v1alpha2, served: true, storage: false}\n"
           "- {name: v1beta1, served: true, storage: false}\n"
           "- {name: v1, served: true, storage: true}\n",
    .good = "versions:\n"
            "- {name: v1beta1, served: true, storage: false}\n"
            "- {name: v1, served: true, storage: true}\n",
    .severity = CT_WARNING,
    .flags = CT_RULE_EDITS_VERSIONS,
    .options = options,
    .on_crd = on_crd,
};
