/* What a node is to a CRD, for walks that cannot use the model: over two trees at once, or over
 * every branch of a template. */
#ifndef CT_COMPARE_ROLE_H
#define CT_COMPARE_ROLE_H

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
    CT_ROLE_DOCS
} ct_role;

/* The role of an entry, or of an item with an empty key, in a collection of the `outer` role. */
ct_role ct_role_within(ct_role outer, ct_str key, ct_type type);

#endif
