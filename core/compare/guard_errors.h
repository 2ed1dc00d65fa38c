/* What guard rules, such as the one that makes the API server's checks, have against a CRD.
 * Documentation alone can give them cause. */
#ifndef CT_COMPARE_GUARD_ERRORS_H
#define CT_COMPARE_GUARD_ERRORS_H

#include "compare/difference.h"
#include "lint/linter.h"

typedef struct ct_guard_error {
    const char *rule, *text;
    ct_place place;
} ct_guard_error;

typedef CT_VEC(ct_guard_error) ct_guard_errors;

/* The first of each rule. `linter` has the guards as its rules, and the result is in its `keep`. */
ct_guard_errors ct_guard_errors_of(ct_linter linter, const ct_tree *tree, const ct_crd *crd);
/* That of the first rule that only `now` fails, or NULL. Which objections a rule makes is not
 * compared, since to mend one may bring the next to light. */
const ct_guard_error *ct_guard_error_new_in(ct_guard_errors now, ct_guard_errors old);
/* Adds that one to `found`, unless an error is there already. */
void ct_compare_guard_errors(ct_arena *arena, ct_guard_errors old, ct_guard_errors now,
                             ct_differences *found);

#endif
