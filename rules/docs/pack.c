#include "pack.h"

const ct_plugin *crdtrim_plugin(void) {
    static const ct_rule *const rules[] = {&ct_docs_bloat, &ct_docs_repeated,
                                           &ct_docs_embedded_type, &ct_docs_unpublished, NULL};
    static const ct_plugin plugin = {sizeof plugin, CT_ABI_VERSION, "docs", rules};
    return &plugin;
}
