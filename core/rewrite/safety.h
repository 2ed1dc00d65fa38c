/* Edits that change behaviour: which are refused because they are known to break, and what the
 * user must know of the others. */
#ifndef CT_REWRITE_SAFETY_H
#define CT_REWRITE_SAFETY_H

#include "lint/linter.h"
#include "rewrite/plan.h"
#include "usage/usage.h"

/* What a plan is held to, besides what the CRD's model knows of its stored versions. */
typedef struct ct_safeguards {
    ct_loaded_rules guards; /* the rules with CT_RULE_GUARD */
    const ct_usage *usage;  /* from --used-by */
    bool has_saved;         /* --saved was given */
} ct_safeguards;

/* Why the version must stay, as a clause; or NULL. */
const char *ct_version_drop_obstacle(const ct_usage *usage, ct_arena *arena,
                                     const ct_version *version);
/* Refuses the plan if it would break something. */
void ct_safety_check(const ct_safeguards *safeguards, ct_tree *tree, const ct_crd *crd,
                     ct_plan *plan);
/* Adds a finding for each change of behaviour, which says what is lost. */
void ct_safety_explain(const ct_safeguards *safeguards, ct_linter *linter, const ct_crd *crd,
                       const ct_plan *plan);

#endif
