/* A checked expression, made ready to run. A plan holds all that it needs and is never changed, so
 * threads share it. */
#ifndef CT_CEL_RUNTIME_PLAN_H
#define CT_CEL_RUNTIME_PLAN_H

#include "cel/checker.h"
#include "cel/runtime/evaluate.h"

/* The expression must compile. NULL if it is too large to be run. The plan lives in `keep`. */
const ct_cel_plan *ct_cel_plan_make(ct_arena *keep, const ct_cel_checked *checked);

#endif
