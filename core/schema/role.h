/* What a node is to a CRD, for walks that cannot use the model: over two trees at once, or over
 * every branch of a template. */
#ifndef CT_SCHEMA_ROLE_H
#define CT_SCHEMA_ROLE_H

#include "manifest/node.h"

typedef enum ct_role {
    CT_ROLE_DATA,
    CT_ROLE_CRD,
    CT_ROLE_SPEC,
    CT_ROLE_VERSIONS,
    CT_ROLE_VERSION,
    CT_ROLE_HOLDER, /* of `openAPIV3Schema` */
    CT_ROLE_SCHEMA,
    CT_ROLE_PROPERTIES,
    CT_ROLE_SCHEMAS, /* any other list or map of them */
    CT_ROLE_RULES,   /* x-kubernetes-validations */
    CT_ROLE_RULE,
    CT_ROLE_DOCS
} ct_role;

/* The role of an entry, or of an item with an empty key, in a collection of the `outer` role. */
ct_role ct_role_within(ct_role outer, ct_str key, ct_type type);

static inline ct_role ct_role_of(ct_role outer, const ct_node *entry) {
    return ct_role_within(outer, ct_node_key(entry), (ct_type)entry->type);
}

/* Whether the server leaves this entry of a schema or of a CEL rule out of what it stores. */
bool ct_role_omits(ct_role outer, const ct_node *entry);

#endif
