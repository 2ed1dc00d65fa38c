/* What `size` ranks, whatever the format: the largest API groups, CRDs, versions or fields.
 * Results live in the arena given, and point into the report. */
#ifndef CT_REPORT_RANKING_H
#define CT_REPORT_RANKING_H

#include "report/report.h"

/* An API group, a CRD, a version or a field, with all that is below it. */
typedef struct ct_ranked {
    const char *group;
    const ct_crd_result *row;         /* NULL for a group */
    const ct_breakdown_node *version; /* NULL for a group or a CRD */
    const char *field;                /* a path, or NULL */
    int64_t crds, bytes, doc_bytes, heap_bytes, nodes;
    int64_t toward_apply, toward_etcd; /* what counts against a limit; a group's largest CRD */
    int64_t cel_cost;                  /* of the dearest version; not of a field */
    int64_t weight;                    /* what it is ranked by: `bytes` or `heap_bytes` */
    bool estimate;
} ct_ranked;

typedef struct ct_ranking {
    CT_VEC(ct_ranked) entries; /* largest first */
    size_t omitted;
} ct_ranking;

/* In the order of the report's `sort`. */
ct_ranking ct_ranking_of(ct_arena *arena, const ct_report *report, ct_grouping by, size_t most);
/* The least size such that at most `most` fields of the CRDs are as large. */
int64_t ct_ranking_field_floor(ct_crd_results crds, ct_measure measure, size_t most);

#endif
