/* Guard rules: an edit may not give such a rule a finding that it did not have before, nor make one
 * worse. */
#ifndef CT_REWRITE_GUARD_H
#define CT_REWRITE_GUARD_H

#include "lint/registry.h"
#include "rewrite/plan.h"

/* The first objection to the plan, in the arena, or NULL. */
const char *ct_guards_check(const ct_loaded_rules *guards, ct_tree *tree, const ct_crd *crd,
                            const ct_plan *plan);
/* Whether that may run a guard for a plan that edits only documentation. */
bool ct_guards_may_judge_docs(const ct_loaded_rules *guards, const ct_crd *crd);

#endif
