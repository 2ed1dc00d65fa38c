/* The cure for a cost: which lists, maps and strings drive it, and how large each may be. */
#ifndef CT_CEL_BOUNDS_H
#define CT_CEL_BOUNDS_H

#include "cel/rules.h"

/* Bounds that bring the expression to `limit` or, if it is NULL, the total of `rules`. None of them
 * puts another expression or the total over its budget, if a smaller one would not. */
const ct_cel_cure *ct_cel_find_cure(const ct_cel_rules *rules, const ct_cel_expression *expression,
                                    uint64_t limit);

#endif
