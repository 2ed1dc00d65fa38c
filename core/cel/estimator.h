/* The server's estimate of what one evaluation of an expression costs at worst, quirks included. */
#ifndef CT_CEL_ESTIMATOR_H
#define CT_CEL_ESTIMATOR_H

#include "cel/checker.h"

typedef CT_VEC(ct_cel_decl *) ct_cel_decl_list;

typedef struct ct_cel_estimate {
    uint64_t cost;
    const ct_cel_expr *unsized; /* the first value whose unknown size made it huge, or NULL */
    ct_cel_decl_list sized;     /* the nodes with a `bound_keyword` whose sizes were looked up */
} ct_cel_estimate;

/* The expression must compile. The first estimate of it may add to the schema's declarations;
 * later ones use only `arena`. */
ct_cel_estimate ct_cel_estimate_cost(ct_arena *arena, const ct_cel_checked *checked,
                                     const ct_cel_trial *trial, int kubernetes);

#endif
