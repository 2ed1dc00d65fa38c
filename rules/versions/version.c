#include "pack.h"

#include <stdlib.h>

enum { MOST_FINDINGS = 20 }; /* of one rule, on one CRD */

static int compare_usefulness(const void *left, const void *right) {
    const ct_sorted_version *a = left, *b = right;
    if (a->version->served != b->version->served)
        return a->version->served ? -1 : 1;
    int order = a->h->compare_versions(a->version->name, b->version->name);
    return order ? order : CT_ORDER(a->order, b->order);
}

ct_sorted_version *ct_versions_sort(const ct_host *h, ct_run *run, const ct_crd *crd,
                                    size_t *count) {
    *count = 0;
    for (const ct_version *version = crd->versions; version; version = version->next)
        ++*count;
    ct_sorted_version *sorted = h->alloc(run, (*count + 1) * sizeof *sorted), *next = sorted;
    for (const ct_version *version = crd->versions; version; version = version->next, next++)
        *next = (ct_sorted_version){h, version, (size_t)(next - sorted)};
    qsort(sorted, *count, sizeof *sorted, compare_usefulness);
    return sorted;
}

const ct_version *ct_versions_current(const ct_host *h, const ct_crd *crd) {
    const ct_version *best = NULL;
    for (const ct_version *version = crd->versions; version; version = version->next)
        if (version->served && !version->deprecated &&
            (!best || h->compare_versions(version->name, best->name) < 0))
            best = version;
    return best;
}

bool ct_version_can_drop(const ct_host *h, ct_run *run, const ct_version *version) {
    return !version->stored && !version->storage && h->version_argument(run, version);
}

const char *ct_version_drop_flag(const ct_host *h, ct_run *run, const ct_version *version) {
    return h->format(run, "--drop-version %s", h->version_argument(run, version));
}

static int *findings_so_far(const ct_host *h, ct_run *run) {
    return h->state(run, sizeof(int));
}

bool ct_versions_reported_enough(const ct_host *h, ct_run *run) {
    return *findings_so_far(h, run) >= MOST_FINDINGS;
}

ct_finding *ct_version_report(const ct_host *h, ct_run *run, const ct_version *version,
                              const char *predicate) {
    /* Generators sort keys, which puts the name far below the start of the entry. */
    const ct_node *name = h->get(version->node, CT_STR("name"));
    ct_finding *f = h->report(run, name ? name : version->node,
                              h->format(run, "%.*s of %.*s %s", CT_FMT(version->name),
                                        CT_FMT(version->crd->name), predicate));
    h->set_version(f, version);
    if (++*findings_so_far(h, run) == MOST_FINDINGS)
        h->detail(f, "no more of this CRD's versions are listed");
    return f;
}

void ct_version_describe(const ct_host *h, ct_run *run, ct_finding *f, const ct_version *version) {
    const ct_schema *schema = version->schema;
    if (schema && !version->crd->shared_schema)
        h->detail(f, "its schema has %s in %s bytes", ct_counted(h, run, schema->nodes, "node"),
                  h->number(run, h->json_bytes(schema->node)));
}

void ct_version_report_drop(const ct_host *h, ct_run *run, const ct_version *version,
                            const ct_version *successor, const char *predicate) {
    bool dropped = ct_version_can_drop(h, run, version);
    if (dropped)
        h->remove(run, version->node, CT_BEHAVIOUR, 0);
    if (ct_versions_reported_enough(h, run))
        return;
    ct_finding *f = ct_version_report(h, run, version, predicate);
    ct_version_describe(h, run, f, version);
    if (dropped) {
        h->detail(f,
                  "before an upgrade drops it, move clients to %.*s and see that no cluster has it "
                  "in status.storedVersions or in objects' managedFields",
                  CT_FMT(successor->name));
        h->fix(f, "strip %s", ct_version_drop_flag(h, run, version));
    } else if (version->storage) {
        h->advise(f,
                  "make %.*s the storage version and migrate the stored objects; a later release "
                  "can then drop %.*s",
                  CT_FMT(successor->name), CT_FMT(version->name));
    } else if (version->stored) {
        h->advise(f,
                  "migrate the objects stored as %.*s and take it out of status.storedVersions; "
                  "then it can be dropped",
                  CT_FMT(version->name));
    }
}
