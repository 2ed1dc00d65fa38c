#include "pack.h"

#include <stdlib.h>

typedef struct entry {
    const ct_version *version;
    uint64_t shape;
    size_t rank;
} entry;

static int compare_entries(const void *left, const void *right) {
    const entry *a = left, *b = right;
    if (a->shape != b->shape)
        return a->shape < b->shape ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* Counting nodes is free, and hashing them is not. */
static bool may_have_twin(const ct_version *version) {
    for (const ct_version *other = version->crd->versions; other; other = other->next)
        if (other != version && other->schema && other->schema->nodes == version->schema->nodes)
            return true;
    return false;
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    if (crd->cost->versions < 2 || crd->fragment || crd->shared_schema)
        return;
    size_t versions, count = 0;
    const ct_ranked *ranked = ct_versions_rank(h, run, crd, &versions);
    entry *entries = h->alloc(run, versions * sizeof *entries);
    for (size_t i = 0; i < versions; i++) {
        const ct_version *version = ranked[i].version;
        /* Open schemas are equal because they say nothing, not because the versions are. */
        if (version->schema && !ct_version_is_stub(h, version) && may_have_twin(version))
            entries[count++] = (entry){version, h->shape(version->schema), i};
    }
    qsort(entries, count, sizeof *entries, compare_entries);

    const entry *original = entries;
    for (const entry *e = entries + 1; e < entries + count; e++) {
        if (e->shape != original->shape) {
            original = e;
            continue;
        }
        bool same_docs = h->equal(e->version->schema->node, original->version->schema->node);
        ct_version_report_drop(h, run, e->version, original->version,
                               h->format(run, "has the same schema as %.*s%s",
                                         CT_FMT(original->version->name),
                                         same_docs ? "" : ", but for documentation"));
    }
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
            "There is no threshold, since even a small version has that fixed cost.",
    .bad = "versions:\n"
           "- {name: v1beta1, served: true, storage: false, schema: &same {}}\n"
           "- {name: v1, served: true, storage: true, schema: *same}\n",
    .good = "versions:\n"
            "- {name: v1, served: true, storage: true, schema: {}}\n",
    .severity = CT_NOTE,
    .on_crd = on_crd,
};
