#include <crdtrim/plugin.h>

const ct_plugin *crdtrim_plugin(void) {
    static const ct_rule *const rules[] = {NULL};
    static const ct_plugin plugin = {sizeof plugin, CT_ABI_VERSION, "cache", rules};
    return &plugin;
}
