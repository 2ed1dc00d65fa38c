/* Rules without C: a pattern on the text of a schema keyword, from the configuration. */
#ifndef CT_CONFIG_CUSTOM_H
#define CT_CONFIG_CUSTOM_H

#include "crd/field.h"
#include "lint/conf.h"
#include "lint/registry.h"

/* Reads one item of `custom`, and adds its rule to the registry. */
void ct_custom_read(ct_conf_file *file, ct_registry *registry, struct fy_node *node);

/* The fields that a custom rule is limited to; NULL for another rule. */
const ct_fields *ct_custom_fields(const ct_loaded_rule *loaded);

#endif
