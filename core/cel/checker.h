/* Gives each node of a program its type, with `self` standing for one schema node. */
#ifndef CT_CEL_CHECKER_H
#define CT_CEL_CHECKER_H

#include "cel/decl.h"
#include "cel/expr.h"

typedef struct ct_cel_typing {
    const ct_cel_type *type;
    uint32_t overloads; /* of a call: a bit for each that fits */
} ct_cel_typing;

typedef struct ct_cel_checked {
    const ct_cel_program *program;
    ct_cel_decl *self;
    ct_cel_typing *nodes; /* by id */
} ct_cel_checked;

/* Fills `checked->nodes`, and the expression's `outcome` and `uses_old_self`. The nodes are
 * complete only if it compiles. */
void ct_cel_check(ct_arena *arena, ct_cel_checked *checked, bool old_self_is_optional,
                  ct_cel_expression *expression);

static inline const ct_cel_type *ct_cel_type_of(const ct_cel_checked *checked,
                                                const ct_cel_expr *expr) {
    return checked->nodes[expr->id].type;
}

#endif
