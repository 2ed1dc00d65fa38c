#include "pack.h"

const ct_plugin *crdtrim_plugin(void) {
    static const ct_rule *const rules[] = {&ct_size_apply_limit,
                                           &ct_size_etcd_limit,
                                           &ct_size_helm_limit,
                                           &ct_size_olm_limit,
                                           &ct_size_cel_cost,
                                           &ct_size_budget,
                                           &ct_size_growth,
                                           &ct_size_huge_schema,
                                           &ct_size_deep_schema,
                                           &ct_size_repeated_subtree,
                                           &ct_size_crd_count,
                                           &ct_size_memory,
                                           NULL};
    static const ct_plugin plugin = {sizeof plugin, CT_ABI_VERSION, "size", rules};
    return &plugin;
}
