/* Takes memory from the host in each way and in many sizes, and reports how it is aligned. */
#include <crdtrim/plugin.h>

enum { LARGEST = 40 };

static int is_aligned(const void *block) {
    return (uintptr_t)block % _Alignof(max_align_t) == 0;
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    int blocks = 0, states = 0;
    for (size_t size = 1; size <= LARGEST; size++) {
        void *block = h->alloc(run, size);
        blocks += is_aligned(block);
        h->remember(run, memset(block, (int)size, size), size);
    }
    for (size_t size = 1; size <= LARGEST; size++)
        states += is_aligned(h->state(run, size));
    h->report(run, crd->node, h->format(run, "alloc: %d of %d", blocks, LARGEST));
    h->report(run, crd->node, h->format(run, "state: %d of %d", states, LARGEST));
}

static void on_set(const ct_host *h, ct_run *run, const ct_set *set) {
    int records = 0;
    size_t size = 0;
    const unsigned char *record = NULL;
    for (size_t i = 0; (record = h->recall(run, i, &size)); i++)
        records += is_aligned(record) && record[size - 1] == size;
    h->report_set(run, set->crds->place, NULL,
                  h->format(run, "recall: %d of %d", records, LARGEST));
}

static const ct_rule rule = {
    .size = sizeof(ct_rule),
    .id = "alignment/blocks",
    .summary = "Counts the blocks that are aligned for every type",
    .help = "All of them should be.",
    .on_crd = on_crd,
    .on_set = on_set,
};

const ct_plugin *crdtrim_plugin(void) {
    static const ct_rule *const rules[] = {&rule, NULL};
    static const ct_plugin plugin = {sizeof(ct_plugin), CT_ABI_VERSION, "alignment", rules};
    return &plugin;
}
