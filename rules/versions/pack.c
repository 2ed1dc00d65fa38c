#include "pack.h"

const ct_plugin *crdtrim_plugin(void) {
    static const ct_rule *const rules[] = {&ct_versions_stored,         &ct_versions_lossy,
                                           &ct_versions_conversion,     &ct_versions_unserved,
                                           &ct_versions_duplicate,      &ct_versions_deprecated,
                                           &ct_versions_superseded,     &ct_versions_too_many,
                                           &ct_versions_helm_uninstall, NULL};
    static const ct_plugin plugin = {sizeof plugin, CT_ABI_VERSION, "versions", rules};
    return &plugin;
}
