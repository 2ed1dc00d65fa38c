/* CEL's macros. They expand as the server's do, because it prices the expansion. */
#ifndef CT_CEL_MACROS_H
#define CT_CEL_MACROS_H

#include "cel/expr.h"

/* A call as it is written. */
typedef struct ct_cel_call {
    ct_str name;
    size_t at;
    bool is_method;
    ct_cel_expr **operands; /* the receiver first */
    size_t count;
} ct_cel_call;

/* NULL if no macro has that name. A call that does not fit its macro refuses the program. */
ct_cel_expr *ct_cel_expand(const ct_cel_builder *b, const ct_cel_call *call);

#endif
