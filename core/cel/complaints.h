/* What the checker says of a mistake, and the cure that it offers. */
#ifndef CT_CEL_COMPLAINTS_H
#define CT_CEL_COMPLAINTS_H

#include "cel/decl.h"
#include "cel/expr.h"

typedef struct ct_cel_complainer {
    ct_arena *arena;
    const ct_cel_program *program;
    ct_cel_outcome *outcome;
    int kubernetes; /* the minor version of the oldest server */
} ct_cel_complainer;

/* A name that is none of the `known` variables. */
void ct_cel_complain_of_name(const ct_cel_complainer *c, const ct_cel_expr *name, ct_strvec known);
void ct_cel_complain_of_field(const ct_cel_complainer *c, const ct_cel_expr *selection,
                              ct_cel_decl *object);
/* `wanted` is as in "a bool". */
void ct_cel_complain_of_type(const ct_cel_complainer *c, const ct_cel_expr *expr,
                             const ct_cel_type *type, const char *wanted);
/* No overload fits the `given` types of its first operands. */
void ct_cel_complain_of_call(const ct_cel_complainer *c, const ct_cel_expr *call,
                             const ct_cel_type *const *given);
/* A function that is not in the library. It refuses nothing: a newer server may have it. */
void ct_cel_complain_of_function(const ct_cel_complainer *c, const ct_cel_expr *call,
                                 ct_str prefix);

#endif
