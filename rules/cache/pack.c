/* The `cache` pack: the memory that an operator spends on the objects that it watches. */
#include <crdtrim/plugin.h>

extern const ct_rule ct_cache_cluster_wide_watch, ct_cache_footprint;

const ct_plugin *crdtrim_plugin(void) {
    static const ct_rule *const rules[] = {&ct_cache_cluster_wide_watch, &ct_cache_footprint, NULL};
    static const ct_plugin plugin = {sizeof plugin, CT_ABI_VERSION, "cache", rules};
    return &plugin;
}
