/* Where a field stands in its schema, and what the server does about it there. */
#ifndef CT_SCHEMA_FIELDS_H
#define CT_SCHEMA_FIELDS_H

#include "check.h"

static inline bool ct_is_resource_field(ct_str name) {
    return ct_str_among(name, CT_CHOICES("apiVersion", "kind", "metadata"));
}

/* The field of the root that it is or lies in; for the root, itself. */
const ct_schema *ct_top_field(const ct_schema *schema);
/* A schema is within itself too. */
bool ct_schema_is_within(const ct_schema *schema, const ct_schema *outer);
/* NULL if it has no such child. `name` counts only for a property. */
const ct_schema *ct_schema_child(const ct_schema *schema, ct_link link, ct_str name);
/* Whether the schema node `object` lists the name under `required`. */
bool ct_requires(const ct_check *c, const ct_node *object, ct_str name);
/* Whether the server keeps fields here that `properties` does not declare. */
bool ct_keeps_undeclared(const ct_check *c, const ct_schema *schema);
/* Every resource has apiVersion, kind and all of metadata, declared or not. */
bool ct_is_implied(const ct_check *c, const ct_schema *object, ct_str name);

#endif
