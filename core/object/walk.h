/* What the files of this folder share while they walk over one value. */
#ifndef CT_OBJECT_WALK_H
#define CT_OBJECT_WALK_H

#include "object/validate.h"
#include "schema/access.h"

/* A value, and where it stands: the first members of a ct_violation. */
typedef struct ct_value {
    const ct_node *node;
    ct_str field;
    bool is_item;
} ct_value;

static inline ct_value ct_value_of_field(const ct_node *entry) {
    return (ct_value){entry, ct_node_key(entry), false};
}

static inline ct_value ct_value_of_item(ct_value list, const ct_node *item) {
    return (ct_value){item, list.field, true};
}

static inline void ct_violate(const ct_validator *validator, ct_value value,
                              ct_violation violation) {
    violation.value = value.node;
    violation.field = value.field;
    violation.is_item = value.is_item;
    validator->handler(validator->context, &violation);
}

/* prune.c: reports the fields that pruning would drop, and checks each resource that it meets.
 * Gives whether the server rewrites the metadata of one of those. */
bool ct_check_pruning(const ct_validator *validator, const ct_schema *schema, ct_value value);

/* resource.c: checks the apiVersion, kind and metadata of a resource. Gives whether the server
 * rewrites the metadata, dropping what is unknown or empty. */
bool ct_check_resource(const ct_validator *validator, ct_value resource);
/* The same for a value whose schema is, or lies in, one of those three fields. Gives false if the
 * schema lies elsewhere. */
bool ct_check_resource_part(const ct_validator *validator, const ct_schema *schema, ct_value value);

#endif
