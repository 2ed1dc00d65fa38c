/* Tells a CEL rule that only speaks of new fields, such as `!has(self.a) || !has(self.new)`. */
#ifndef CT_DIFF_VACUOUS_H
#define CT_DIFF_VACUOUS_H

#include "schema/pair.h"

/* Whether it is proven that `rule`, an entry of x-kubernetes-validations at `at`, holds for every
 * object of the old schema. It rests on nothing but which fields such an object cannot have. */
bool ct_rule_is_vacuous(ct_arena *arena, const ct_schema_pair *at, const ct_node *rule);

#endif
