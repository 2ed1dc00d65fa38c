/* Estimates of what one CRD adds to an API server. Pure functions, safe on any thread. */
#ifndef CT_COST_MEMORY_H
#define CT_COST_MEMORY_H

#include <stdint.h>

/* Sums over the schemas of some of a CRD's versions. */
typedef struct ct_schema_totals {
    int64_t versions;
    int64_t status_versions;   /* those with the `status` subresource */
    int64_t nodes;             /* schema nodes */
    int64_t description_bytes; /* decoded UTF-8 text of `description` keywords */
    int64_t other_bytes;       /* compact JSON of the schemas without documentation */
    int64_t cel_rules;         /* entries of `x-kubernetes-validations` */
    int64_t cel_nodes;         /* schema nodes that have at least one such entry */
    int64_t cel_bytes;         /* decoded text of their `rule` and `messageExpression` */
    /* If all of the CRD's versions, served or not, have equal schemas (descriptions included),
     * the server shares one copy: then these are the `nodes` of every version but the first. */
    int64_t shared_nodes;
    /* The part of `nodes`, `description_bytes` and `other_bytes` that OpenAPI v2 leaves out: what
     * is strictly below a node for which ct_schema_hides_children() holds. */
    int64_t hidden_nodes, hidden_description_bytes, hidden_other_bytes;
} ct_schema_totals;

typedef struct ct_crd_totals {
    ct_schema_totals served;
    ct_schema_totals unserved;
} ct_crd_totals;

/* Live heap, and growth of the OpenAPI v2 document, for one CRD. A set costs the sum. */
int64_t ct_memory_heap(const ct_crd_totals *crd);
int64_t ct_memory_openapi_v2(const ct_crd_totals *crd);

/* The part of the heap that follows from `totals` alone, without the fixed cost of a CRD. */
int64_t ct_memory_heap_of_schemas(const ct_schema_totals *totals, int served);

typedef struct ct_range {
    int64_t low, likely, high;
} ct_range;

/* Resident memory that goes with a set's live heap. It moves from run to run. */
ct_range ct_memory_rss(int64_t heap_bytes);

#endif
