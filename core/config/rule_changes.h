/* A `rules` map of the configuration, as changes that can be made to any copy of the rules. */
#ifndef CT_CONFIG_RULE_CHANGES_H
#define CT_CONFIG_RULE_CHANGES_H

#include "lint/conf.h"
#include "lint/registry.h"

typedef struct ct_rule_change {
    size_t index; /* of the rule */
    bool enabled;
    const char *option, *value; /* NULL if it only turns the rule on or off */
    ct_place place;             /* of its line; without a file if that names the whole pack */
} ct_rule_change;

typedef CT_VEC(ct_rule_change) ct_rule_changes;

/* Leaves the registry as it is. A change that could not be made is the file's error. */
ct_rule_changes ct_rule_changes_read(ct_conf_file *file, const ct_registry *registry,
                                     struct fy_node *node);
void ct_rule_changes_apply(const ct_rule_changes *changes, ct_registry *registry);

#endif
