/* Runs a schema's CEL rules on a value, within the server's limits of cost. */
#ifndef CT_OBJECT_RULES_H
#define CT_OBJECT_RULES_H

#include "object/judge.h"

/* `old` is the value before an update, or NULL. */
void ct_check_rules(ct_judge *judge, const ct_structural *schema, const ct_node *value,
                    const ct_node *old);

/* The `cause` of a violation of the rule. */
const char *ct_rule_cause(ct_arena *arena, ct_str rule);

#endif
