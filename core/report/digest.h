/* Shortens a long list of findings for people: the worst few of each rule, and a sum of the rest.
 * The result lives in the arena given. */
#ifndef CT_REPORT_DIGEST_H
#define CT_REPORT_DIGEST_H

#include "report/report.h"

/* The findings of one rule and severity. Rules propose the same bytes, so the savings of two tails
 * must not be added. */
typedef struct ct_tail {
    const char *rule;
    ct_severity severity;
    size_t count, hidden;
    ct_cost saves; /* of those hidden */
    bool estimate;
} ct_tail;

typedef struct ct_digest {
    CT_VEC(const ct_finding *) shown;
    CT_VEC(const ct_tail *) tails; /* those that hide something, worst first */
} ct_digest;

ct_digest ct_digest_of(ct_arena *arena, const ct_report *report);

#endif
