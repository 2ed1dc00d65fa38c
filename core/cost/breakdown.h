/* Where a CRD's bytes and memory go: its versions, and the fields below each. */
#ifndef CT_COST_BREAKDOWN_H
#define CT_COST_BREAKDOWN_H

#include "cost/cost.h"

/* A version or a field. The figures include all that is below it. */
typedef struct ct_breakdown_node {
    const char *name;
    int64_t bytes, doc_bytes; /* compact JSON, and its documentation */
    int64_t heap_bytes, nodes;
    struct ct_breakdown_node *parts;
    size_t part_count;
    /* Of a version. */
    int64_t cel_cost;
    bool served, storage;
} ct_breakdown_node;

typedef struct ct_breakdown {
    ct_breakdown_node *versions;
    size_t version_count;
} ct_breakdown;

/* The result is in `keep` and holds no pointer into the document. Without `fields`, versions have
 * no parts. `crd->cost` must be set. */
ct_breakdown ct_breakdown_of(ct_arena *keep, ct_arena *scratch, const ct_crd *crd, bool fields);

#endif
