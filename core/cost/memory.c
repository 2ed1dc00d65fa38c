/* The coefficients are those that `ci/calibrate fit` prints; `ci/calibrate check` holds this file
 * to them. docs/memory.md has the method and the error. */
#include "memory.h"

enum { HEAP_PER_CRD = 96685 };

/* The server keeps the schema of every version, served or not, and compiles its rules. */
static double heap_to_hold(const ct_schema_totals *totals) {
    double heap = 209881.0 * (double)totals->versions;
    heap += 2857.0 * (double)(totals->nodes - totals->shared_nodes);
    heap += 5.43 * (double)totals->description_bytes;
    heap += 26.40 * (double)totals->other_bytes;
    heap += 48352.0 * (double)totals->cel_rules;
    heap += 22926.0 * (double)totals->cel_nodes;
    heap += 8.22 * (double)totals->cel_bytes;
    return heap;
}

/* A served version also has a watch cache, endpoints, and a place in OpenAPI v3. */
static double heap_to_serve(const ct_schema_totals *totals) {
    double heap = 445235.0 * (double)totals->versions;
    heap += 113223.0 * (double)totals->status_versions;
    heap += 924.0 * (double)totals->nodes;
    heap += 1.42 * (double)totals->description_bytes;
    return heap;
}

/* What is not hidden of it is in OpenAPI v2 too. */
static double heap_to_publish(const ct_schema_totals *totals) {
    double heap = 1564.0 * (double)(totals->nodes - totals->hidden_nodes);
    heap += 3.86 * (double)(totals->description_bytes - totals->hidden_description_bytes);
    heap += 6.66 * (double)(totals->other_bytes - totals->hidden_other_bytes);
    return heap;
}

int64_t ct_memory_heap_of_schemas(const ct_schema_totals *totals, int served) {
    double heap = heap_to_hold(totals);
    return (int64_t)(served ? heap + heap_to_serve(totals) + heap_to_publish(totals) : heap);
}

int64_t ct_memory_heap(const ct_crd_totals *crd) {
    return HEAP_PER_CRD + ct_memory_heap_of_schemas(&crd->served, 1) +
           ct_memory_heap_of_schemas(&crd->unserved, 0);
}

/* The watch cache holds it decoded, and even the smallest of Go's maps has room for eight. */
int64_t ct_memory_heap_of_definition(int64_t json_bytes, int64_t maps) {
    return (int64_t)(0.90 * (double)json_bytes + 392.85 * (double)maps);
}

int64_t ct_memory_openapi_v2(const ct_crd_totals *crd) {
    const ct_schema_totals *served = &crd->served;
    double size = 10661.0 * (double)served->versions;
    size += 5766.0 * (double)served->status_versions;
    size += 1.01 * (double)(served->description_bytes - served->hidden_description_bytes);
    size += 0.87 * (double)(served->other_bytes - served->hidden_other_bytes);
    return (int64_t)size;
}

ct_range ct_memory_rss(int64_t heap_bytes) {
    double heap = (double)heap_bytes;
    return (ct_range){
        .low = (int64_t)(1.19 * heap),
        .likely = (int64_t)(2.23 * heap),
        .high = (int64_t)(3.31 * heap),
    };
}

/* A peak depends on when the collector happens to run. */
static ct_range peak_around(double likely) {
    return (ct_range){(int64_t)(0.7 * likely), (int64_t)likely, (int64_t)(1.3 * likely)};
}

ct_peaks ct_memory_peaks(int64_t crd_heap_bytes, int64_t inactive_heap_bytes) {
    double crds = (double)crd_heap_bytes;
    double inactive = (double)inactive_heap_bytes;
    return (ct_peaks){
        .install = peak_around(2.75 * crds + 1.57 * inactive),
        .upgrade = peak_around(4.19 * crds + 4.55 * inactive),
    };
}
