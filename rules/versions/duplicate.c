#include "pack.h"

#include <stdlib.h>

typedef struct entry {
    const ct_version *version;
    uint64_t shape;
    size_t rank;
} entry;

static int by_nodes(const void *left, const void *right) {
    const entry *a = left, *b = right;
    return CT_ORDER(a->version->schema->nodes, b->version->schema->nodes);
}

static int by_shape(const void *left, const void *right) {
    const entry *a = left, *b = right;
    return a->shape != b->shape ? CT_ORDER(a->shape, b->shape) : CT_ORDER(a->rank, b->rank);
}

/* Keeps the entries that have as many nodes as another, and gives each its shape: counting nodes
 * is free, and hashing them is not. */
static size_t keep_possible_twins(const ct_host *h, entry *entries, size_t count) {
    qsort(entries, count, sizeof *entries, by_nodes);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        entry e = entries[i];
        if ((kept && by_nodes(&entries[kept - 1], &e) == 0) ||
            (i + 1 < count && by_nodes(&entries[i + 1], &e) == 0)) {
            e.shape = h->shape(e.version->schema);
            entries[kept++] = e;
        }
    }
    return kept;
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    if (crd->cost->versions < 2 || crd->fragment || crd->shared_schema)
        return;
    size_t versions, count = 0;
    const ct_sorted_version *sorted = ct_versions_sort(h, run, crd, &versions);
    entry *entries = h->alloc(run, versions * sizeof *entries);
    for (size_t i = 0; i < versions; i++) {
        const ct_version *version = sorted[i].version;
        /* Two stubs may be equal although their versions are not. */
        if (version->schema && !h->is_stub(run, version))
            entries[count++] = (entry){.version = version, .rank = i};
    }
    count = keep_possible_twins(h, entries, count);
    qsort(entries, count, sizeof *entries, by_shape);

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
    .flags = CT_RULE_EDITS_VERSIONS,
    .on_crd = on_crd,
};
