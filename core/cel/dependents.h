/* What the rules above a schema node need of it. */
#ifndef CT_CEL_DEPENDENTS_H
#define CT_CEL_DEPENDENTS_H

#include "cel/rules.h"

typedef enum ct_cel_need {
    CT_CEL_NEEDS_NOTHING,
    CT_CEL_READS_INSIDE,
    CT_CEL_MAY_READ_INSIDE, /* it does not compile, or takes the node as dyn */
    CT_CEL_COMPARES,
    CT_CEL_WOULD_COST_MORE /* than its budget */
} ct_cel_need;

typedef struct ct_cel_dependent {
    ct_cel_need need;
    const ct_cel_expression *expression;
    const ct_node *node; /* its text, or its entry's `fieldPath` */
    uint64_t cost;       /* that it would have */
} ct_cel_dependent;

/* A rule above the node that would break if that became an object without fields. */
ct_cel_dependent ct_cel_dependent_of(const ct_cel_rules *rules, const ct_schema *schema);
/* A rule above the node that may read anything in it, or NULL. */
const ct_cel_expression *ct_cel_exposing_rule(const ct_cel_rules *rules, const ct_schema *schema);
/* What rules know of a schema node, or NULL if none has reached it. */
const ct_cel_decl *ct_cel_declared(const ct_cel_rules *rules, const ct_node *schema);

#endif
