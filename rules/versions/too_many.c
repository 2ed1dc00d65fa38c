#include "pack.h"

#include <stdlib.h>

typedef struct candidate {
    const ct_version *version;
    bool is_retired; /* not served, and older than a version that is */
    size_t order;    /* in the CRD, for names that repeat */
} candidate;

static int compare_candidates(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    int order = CT_ORDER(b->is_retired, a->is_retired);
    if (!order)
        order = ct_version_compare_age(a->version->name, b->version->name);
    return order ? order : CT_ORDER(a->order, b->order);
}

/* The newest version that is served or, if none is, the newest of all. */
static const ct_version *newest_of(const ct_crd *crd) {
    const ct_version *newest = crd->versions;
    for (const ct_version *version = crd->versions; version; version = version->next)
        if (version->served != newest->served
                ? version->served
                : ct_version_compare_age(version->name, newest->name) > 0)
            newest = version;
    return newest;
}

/* The versions that can be dropped, in the order in which they should go. */
static const candidate *find_candidates(const ct_host *h, ct_run *run, const ct_crd *crd,
                                        size_t *count) {
    const ct_version *newest = newest_of(crd);
    size_t versions = 0;
    for (const ct_version *version = crd->versions; version; version = version->next)
        versions++;
    candidate *all = h->alloc(run, versions * sizeof *all);
    *count = 0;
    for (const ct_version *version = crd->versions; version; version = version->next) {
        if (version == newest || !ct_version_can_drop(h, run, version))
            continue;
        bool is_older = ct_version_compare_age(version->name, newest->name) < 0;
        all[*count] = (candidate){version, is_older && !version->served, *count};
        ++*count;
    }
    qsort(all, *count, sizeof *all, compare_candidates);
    return all;
}

/* Proposes to drop the versions, and gives the flags that do. */
static const char *propose_drops(const ct_host *h, ct_run *run, const candidate *drops,
                                 size_t count) {
    const char **flags = h->alloc(run, count * sizeof *flags);
    for (size_t i = 0; i < count; i++) {
        ct_version_propose_drop(h, run, drops[i].version);
        flags[i] = ct_version_drop_flag(h, run, drops[i].version);
    }
    return ct_joined(h, run, flags, count);
}

static void advise_deprecation(const ct_host *h, ct_run *run, ct_finding *f, const candidate *drops,
                               size_t count) {
    const char **names = h->alloc(run, count * sizeof *names);
    size_t named = 0;
    for (size_t i = 0; i < count; i++)
        if (drops[i].version->served && !drops[i].version->deprecated)
            names[named++] = h->format(run, "%.*s", CT_FMT(drops[i].version->name));
    if (named)
        h->advise(f, "mark the oldest `deprecated: true`, which warns clients to move on:%s",
                  ct_joined(h, run, names, named));
}

static ct_finding *report(const ct_host *h, ct_run *run, const ct_crd *crd) {
    ct_finding *f = h->report(run, NULL,
                              h->format(run, "%.*s has %s", CT_FMT(crd->name),
                                        ct_counted(h, run, crd->cost->versions, "version")));
    h->identify(f, "", crd->cost->heap_bytes);
    h->detail(f, "more than the %s allowed; with %s served, an estimated %s of heap",
              h->number(run, h->option(run, "max")), h->number(run, crd->cost->served_versions),
              h->bytes(run, crd->cost->heap_bytes));
    return f;
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    int64_t most = h->option(run, "max");
    if (crd->cost->versions <= most || crd->fragment)
        return;

    size_t count, excess = (size_t)(crd->cost->versions - most);
    const candidate *drops = find_candidates(h, run, crd, &count);
    if (count < excess) {
        ct_finding *f = report(h, run, crd);
        advise_deprecation(h, run, f, drops, count);
        h->alternative(f, "the older versions, and any object that the migration misses",
                       "migrate stored objects to the latest version, and only then take the "
                       "others out of status.storedVersions; then they can be dropped");
        propose_drops(h, run, drops, count); /* `--fix` still drops what it can */
        return;
    }
    const char *flags = propose_drops(h, run, drops, excess);
    ct_finding *f = report(h, run, crd);
    h->detail(f, "before an upgrade drops a version, move its clients on and see that no "
                 "cluster has it in status.storedVersions or in objects' managedFields");
    advise_deprecation(h, run, f, drops, excess);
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
            "holds in memory. Deprecate the oldest first, since dropping a version breaks every "
            "client and manifest that still names it. The command that is offered drops old "
            "versions that are not served, and then the oldest of the rest. It never drops the "
            "newest served version, or one that objects are known to be stored in.\n\n"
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
