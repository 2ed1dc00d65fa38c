/* Plugins that the host must refuse. meson.build compiles this file once for each fault. */
#include <crdtrim/plugin.h>

#ifndef ENTRY_POINT
#define ENTRY_POINT crdtrim_plugin
#endif
#ifndef ABI
#define ABI CT_ABI_VERSION
#endif
#ifndef SECOND_ID
#define SECOND_ID "faulty/second"
#endif

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    (void)crd;
    h->vacant_1(run);
}

static const ct_rule first = {
    .size = sizeof(ct_rule),
    .id = "faulty/first",
    .summary = "Finds nothing",
    .help = "It calls a function that the host does not have.",
    .on_crd = on_crd,
};

static const ct_rule second = {
    .size = sizeof(ct_rule),
    .id = SECOND_ID,
    .summary = "Finds nothing",
    .help = "Only the descriptor matters.",
};

const ct_plugin *ENTRY_POINT(void) {
    static const ct_rule *const rules[] = {&first, &second, NULL};
    static const ct_plugin plugin = {sizeof(ct_plugin), ABI, "faulty", rules};
    return &plugin;
}
