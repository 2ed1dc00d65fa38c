/* What is learnt of one expression while it is compiled. Each stage adds to it. */
#ifndef CT_CEL_OUTCOME_H
#define CT_CEL_OUTCOME_H

#include "base/str.h"

/* The server would refuse it. Only the first cause is kept; `advice` is not copied. */
void ct_cel_refuse(ct_cel_outcome *outcome, ct_arena *arena, size_t offset, const char *advice,
                   const char *format, ...) CT_PRINTF(5, 6);
/* Nothing can be said of it, unless something else gets it refused. Neither text is copied. */
void ct_cel_give_up(ct_cel_outcome *outcome, size_t offset, const char *advice,
                    const char *problem);
/* It uses a feature that came with Kubernetes 1.`since`. `workaround` may be NULL. */
void ct_cel_require(ct_cel_outcome *outcome, int since, size_t offset, ct_str feature,
                    const char *workaround);

static inline bool ct_cel_is_refused(const ct_cel_outcome *outcome) {
    return outcome->verdict == CT_CEL_REFUSED;
}

/* The start of a piece of an expression, on one line, to be quoted in a message. */
const char *ct_cel_excerpt(ct_arena *arena, ct_str text);

#endif
