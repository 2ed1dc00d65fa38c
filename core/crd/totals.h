/* What is counted in schemas to estimate their cost. ci/calibrate relies on the layout. */
#ifndef CT_CRD_TOTALS_H
#define CT_CRD_TOTALS_H

#include <stdint.h>

/* Sums over the schemas of some of a CRD's versions. */
typedef struct ct_schema_totals {
    int64_t versions;
    int64_t status_versions;   /* those with the `status` subresource */
    int64_t nodes;             /* schema nodes */
    int64_t description_bytes; /* decoded UTF-8 text of `description` keywords */
    int64_t other_bytes;       /* compact JSON of the schemas without documentation */
    int64_t omitted_bytes;     /* of JSON that the server does not store */
    int64_t cel_rules;         /* entries of `x-kubernetes-validations` */
    int64_t cel_nodes;         /* schema nodes that have at least one such entry */
    int64_t cel_bytes;         /* decoded text of their `rule` and `messageExpression` */
    /* If all of the CRD's versions, served or not, have equal schemas (descriptions included),
     * the server shares one copy: then these are the `nodes` of every version but the first. */
    int64_t shared_nodes;
    /* The part of `nodes`, `description_bytes` and `other_bytes` that OpenAPI v2 leaves out: what
     * is strictly below a node for which ct_schema_hides_children() holds. */
    int64_t hidden_nodes, hidden_description_bytes, hidden_other_bytes;
} ct_schema_totals;

#endif
