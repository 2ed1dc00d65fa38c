/* The coefficients are those that `ci/calibrate fit` prints; `ci/calibrate check` holds this file
 * to them. docs/memory.md has the method and the error. */
#include "memory.h"

enum { HEAP_PER_CRD = 48137 };

/* The server keeps the schema of every version, served or not, and compiles its rules. */
static double heap_to_hold(const ct_schema_totals *totals) {
    double heap = 217336.0 * (double)totals->versions;
    heap += 431.0 * (double)totals->nodes;
    heap += 2922.0 * (double)(totals->nodes - totals->shared_nodes);
    heap += 5.59 * (double)totals->description_bytes;
    heap += 10.93 * (double)totals->other_bytes;
    heap += 49125.0 * (double)totals->cel_rules;
    heap += 24048.0 * (double)totals->cel_nodes;
    heap += 11.71 * (double)totals->cel_bytes;
    return heap;
}

/* A served version also has a watch cache, and a place in both OpenAPI documents. */
static double heap_to_serve(const ct_schema_totals *totals) {
    double heap = 538535.0 * (double)totals->versions;
    heap += 2100.0 * (double)totals->nodes;
    heap += 5.24 * (double)totals->description_bytes;
    heap += 21.34 * (double)totals->other_bytes;
    return heap;
}

int64_t ct_memory_heap_of_schemas(const ct_schema_totals *totals, int served) {
    return (int64_t)(heap_to_hold(totals) + (served ? heap_to_serve(totals) : 0));
}

int64_t ct_memory_heap(const ct_crd_totals *crd) {
    return HEAP_PER_CRD + ct_memory_heap_of_schemas(&crd->served, 1) +
           ct_memory_heap_of_schemas(&crd->unserved, 0);
}

int64_t ct_memory_openapi_v2(const ct_crd_totals *crd) {
    const ct_schema_totals *published = &crd->served;
    double size = 14240.0 * (double)published->versions;
    size += 1.03 * (double)published->description_bytes;
    size += 0.91 * (double)published->other_bytes;
    return (int64_t)size;
}

ct_range ct_memory_rss(int64_t heap_bytes) {
    double heap = (double)heap_bytes;
    return (ct_range){
        .low = (int64_t)(1.19 * heap),
        .likely = (int64_t)(2.17 * heap),
        .high = (int64_t)(2.72 * heap),
    };
}
