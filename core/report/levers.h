/* The ways to shrink a set of CRDs that `size` prices, whatever the format. */
#ifndef CT_REPORT_LEVERS_H
#define CT_REPORT_LEVERS_H

#include "report/report.h"

typedef struct ct_lever {
    const char *id, *action, *command;
    ct_cost saves;
    int64_t crds; /* that it changes */
} ct_lever;

typedef CT_VEC(ct_lever) ct_levers;

/* Those that save something, most memory first. Their savings overlap. */
ct_levers ct_levers_of(ct_arena *arena, const ct_report *report);

#endif
