/* The `schema` pack: what the API server rejects, what it accepts by mistake, what it ignores. */
#include <crdtrim/plugin.h>

extern const ct_rule ct_schema_invalid, ct_schema_removed_api, ct_schema_suspicious,
    ct_schema_unguarded_field, ct_schema_pruned_metadata, ct_schema_no_op;

const ct_plugin *crdtrim_plugin(void) {
    static const ct_rule *const rules[] = {&ct_schema_invalid,
                                           &ct_schema_removed_api,
                                           &ct_schema_suspicious,
                                           &ct_schema_unguarded_field,
                                           &ct_schema_pruned_metadata,
                                           &ct_schema_no_op,
                                           NULL};
    static const ct_plugin plugin = {sizeof plugin, CT_ABI_VERSION, "schema", rules};
    return &plugin;
}
