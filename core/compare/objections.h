/* What guard rules, such as the one that makes the API server's checks, have against a CRD.
 * Documentation alone can give them cause. */
#ifndef CT_COMPARE_OBJECTIONS_H
#define CT_COMPARE_OBJECTIONS_H

#include "compare/difference.h"
#include "lint/linter.h"

typedef struct ct_objection {
    const char *rule, *text;
    ct_place place;
} ct_objection;

typedef CT_VEC(ct_objection) ct_objections;

/* The first of each rule. `linter` has the guards as its rules, and the result is in its `keep`. */
ct_objections ct_objections_to(ct_linter linter, const ct_tree *tree, const ct_crd *crd);
/* That of the first rule that only `now` fails, or NULL. Which objections a rule makes is not
 * compared, since to mend one may bring the next to light. */
const ct_objection *ct_objection_new_in(ct_objections now, ct_objections old);
/* Adds that one to `found`, unless an error is there already. */
void ct_compare_objections(ct_arena *arena, ct_objections old, ct_objections now,
                           ct_differences *found);

#endif
