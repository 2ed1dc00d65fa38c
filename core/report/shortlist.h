/* Shortens a long list of findings for people: the worst few of each rule, and a sum of the rest.
 * The result lives in the arena given. */
#ifndef CT_REPORT_SHORTLIST_H
#define CT_REPORT_SHORTLIST_H

#include "report/report.h"

/* The findings of one rule and severity. Rules may propose the same bytes, so the savings of two
 * groups must not be added. */
typedef struct ct_hidden_findings {
    const char *rule;
    ct_severity severity;
    size_t count, hidden;
    ct_losses loss; /* of the commands of the hidden ones */
    ct_cost saves;  /* of those hidden */
    bool estimate;
} ct_hidden_findings;

typedef struct ct_shortlist {
    CT_VEC(const ct_finding *) shown;
    CT_VEC(const ct_hidden_findings *) groups; /* those that hide something, worst first */
} ct_shortlist;

ct_shortlist ct_shortlist_of(ct_arena *arena, const ct_report *report);

#endif
