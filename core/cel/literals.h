/* What the server checks of a well-typed expression's literals: lists and maps of one type,
 * conversions, indices, regular expressions and format strings. */
#ifndef CT_CEL_LITERALS_H
#define CT_CEL_LITERALS_H

#include "cel/checker.h"

void ct_cel_check_literals(ct_arena *arena, const ct_cel_checked *checked, ct_cel_outcome *outcome);

#endif
