/* Constants converted as Go would, which the server does when it compiles `int('1')`. */
#ifndef CT_CEL_CONVERSIONS_H
#define CT_CEL_CONVERSIONS_H

#include "cel/expr.h"

/* Converts a CT_EXPR_LITERAL in place. CT_NO only if that is sure to fail; CT_UNSURE if it succeeds
 * with a value that is not worked out. */
ct_answer ct_cel_convert(ct_arena *arena, ct_cel_expr *literal, ct_cel_kind to);

#endif
