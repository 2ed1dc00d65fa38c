/* Estimates of what one CRD adds to an API server. Pure functions, safe on any thread. */
#ifndef CT_COST_MEMORY_H
#define CT_COST_MEMORY_H

#include "crd/totals.h"

typedef struct ct_crd_totals {
    ct_schema_totals served;
    ct_schema_totals unserved;
} ct_crd_totals;

/* Live heap, and growth of the OpenAPI v2 document, for one CRD. A set costs the sum. */
int64_t ct_memory_heap(const ct_crd_totals *crd);
int64_t ct_memory_openapi_v2(const ct_crd_totals *crd);

/* The part of the heap that follows from `totals` alone, without the fixed cost of a CRD. */
int64_t ct_memory_heap_of_schemas(const ct_schema_totals *totals, int served);

/* Live heap for one of Crossplane's definitions, which is a custom object of that much JSON with
 * that many maps. The CRD that it generates comes on top. */
int64_t ct_memory_heap_of_definition(int64_t json_bytes, int64_t maps);

typedef struct ct_range {
    int64_t low, likely, high;
} ct_range;

/* Resident memory that goes with a set's live heap. It moves from run to run. */
ct_range ct_memory_rss(int64_t heap_bytes);

typedef struct ct_peaks {
    ct_range install, upgrade;
} ct_peaks;

/* The most that a set adds to resident memory while it is installed, and while all of it is
 * changed. It follows from the live heap of its CRDs, and that of its inactive definitions. */
ct_peaks ct_memory_peaks(int64_t crd_heap_bytes, int64_t inactive_heap_bytes);

#endif
