#include "memory.h"

int64_t ct_memory_heap_of_load(const ct_load *load, int served) {
    int64_t per_version = served ? 870000 : 0;
    return per_version * load->versions + 6700 * load->nodes + 21 * load->description_bytes / 2;
}

int64_t ct_memory_heap(const ct_shape *shape) {
    return ct_memory_heap_of_load(&shape->served, 1) + ct_memory_heap_of_load(&shape->unserved, 0);
}

int64_t ct_memory_openapi_v2(const ct_shape *shape) {
    return shape->served.description_bytes + shape->served.other_bytes;
}

ct_range ct_memory_rss(int64_t heap_bytes) {
    int64_t likely = heap_bytes * 19 / 10;
    return (ct_range){.low = likely * 4 / 5, .likely = likely, .high = likely * 6 / 5};
}
