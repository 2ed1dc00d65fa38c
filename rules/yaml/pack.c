/* The `yaml` pack: text that kubectl or Helm reads in another way than it looks. */
#include <crdtrim/plugin.h>

extern const ct_rule ct_yaml_retyped_key, ct_yaml_duplicate_key, ct_yaml_ignored_text,
    ct_yaml_template_braces;

const ct_plugin *crdtrim_plugin(void) {
    static const ct_rule *const rules[] = {&ct_yaml_retyped_key, &ct_yaml_duplicate_key,
                                           &ct_yaml_ignored_text, &ct_yaml_template_braces, NULL};
    static const ct_plugin plugin = {sizeof plugin, CT_ABI_VERSION, "yaml", rules};
    return &plugin;
}
