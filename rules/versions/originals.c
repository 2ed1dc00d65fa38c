/* Finds the versions of a CRD that have the same schema as another. */
#include "pack.h"

#include <stdlib.h>

typedef struct entry {
    const ct_version *version;
    uint64_t shape;
    size_t rank, order; /* by usefulness, and in the CRD */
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

const ct_version **ct_versions_originals(const ct_host *h, ct_run *run, const ct_crd *crd) {
    size_t versions, count = 0;
    const ct_sorted_version *sorted = ct_versions_sort(h, run, crd, &versions);
    const ct_version **originals = h->alloc(run, versions * sizeof(const ct_version *));
    entry *entries = h->alloc(run, versions * sizeof *entries);
    for (size_t i = 0; i < versions && !crd->shared_schema; i++) {
        const ct_version *version = sorted[i].version;
        /* Two stubs may be equal although their versions are not. */
        if (version->schema && !h->is_stub(run, version))
            entries[count++] = (entry){.version = version, .rank = i, .order = sorted[i].order};
    }
    count = keep_possible_twins(h, entries, count);
    qsort(entries, count, sizeof *entries, by_shape);

    const entry *original = entries;
    for (const entry *e = entries + 1; e < entries + count; e++) {
        if (e->shape == original->shape)
            originals[e->order] = original->version;
        else
            original = e;
    }
    return originals;
}
