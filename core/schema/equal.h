/* Equality of two trees, where some entries of their maps do not count. */
#ifndef CT_SCHEMA_EQUAL_H
#define CT_SCHEMA_EQUAL_H

#include "schema/role.h"

/* Without any option, it is ct_node_equal(). */
typedef struct ct_equality {
    /* Of the two nodes. Within a schema, what the server would not store does not count. */
    ct_role role;
    bool ignores_docs;                     /* of schemas */
    bool ignores_unknown_keywords;         /* of schemas */
    bool (*ignores)(const ct_node *entry); /* asked of the entries of every map */
    bool forbids_additions; /* `b` may lose or change such an entry, but not gain one */
    const char *opaque_key; /* its value is not compared, but its presence is */
} ct_equality;

/* Either node may be NULL, which reads as null. */
bool ct_equal(const ct_node *a, const ct_node *b, ct_equality options);

#endif
