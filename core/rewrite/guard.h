/* Guard rules: an edit may not give such a rule a finding that it did not have before, nor make one
 * worse. */
#ifndef CT_REWRITE_GUARD_H
#define CT_REWRITE_GUARD_H

#include "lint/registry.h"
#include "rewrite/plan.h"

/* The first objection to the plan, in the arena, or NULL. */
const char *ct_guards_check(const ct_loaded_rules *guards, ct_arena *arena, const ct_crd *crd,
                            const ct_plan *plan);

#endif
