/* A baseline: the sizes and findings that a repository has accepted, by CRD name.
 * Once loaded it is only read. docs/configuration.md has the format. */
#ifndef CT_LINT_BASELINE_H
#define CT_LINT_BASELINE_H

#include "base/buf.h"
#include "base/table.h"
#include "lint/finding.h"

enum { CT_MAX_BASELINE_MIB = 32 }; /* room for 100,000 CRDs, each with a few findings */

typedef struct ct_baseline {
    const char *folder; /* the real path of the one that it lies in, or NULL */
    ct_table crds;
    ct_table others;         /* findings that name no CRD */
    ct_table other_ids;      /* those of their errors */
    ct_table objects;        /* see object_baseline.h */
    bool is_too_coarse;      /* set by filtering: it has accepted an error by its rule alone */
    int64_t apply_bytes;     /* of all CRDs */
    bool tells_errors_apart; /* its format has the ids of errors, and not only their rules */
} ct_baseline;

typedef CT_VEC(const ct_summary *) ct_summaries; /* every copy of every CRD */

/* Gives the first mistake and its place, or NULL. */
const char *ct_baseline_load(ct_baseline *baseline, ct_arena *arena, const char *path,
                             ct_place *place);
const ct_cost *ct_baseline_cost(const ct_baseline *baseline, ct_str crd);
/* Removes the findings that the baseline accepts, and counts them. A finding comes back when it
 * is more severe than it was, or when it is about a size that has grown and is an error or is
 * about the whole set. One that stands for several errors is narrowed to those that are new. */
size_t ct_baseline_filter(ct_baseline *baseline, ct_arena *arena, ct_summaries crds,
                          ct_findings *findings);
void ct_baseline_write(ct_buf *out, ct_arena *arena, ct_summaries crds,
                       const ct_findings *findings);

#endif
