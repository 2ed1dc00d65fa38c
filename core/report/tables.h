/* The tables of the reports for people. One with no cells has nothing to say, and is left out. */
#ifndef CT_REPORT_TABLES_H
#define CT_REPORT_TABLES_H

#include "report/grid.h"
#include "report/shortlist.h"

/* Rows of a list that is shortened, unless the report wants `all`. */
static inline size_t ct_tables_most(const ct_report *report) {
    return report->all ? SIZE_MAX : 20;
}

/* tables_size.c: where the cost is. */
ct_grid ct_tables_largest(ct_arena *arena, const ct_report *report);
ct_grid ct_tables_levers(ct_arena *arena, const ct_report *report);

/* tables_totals.c: the whole set, before and after if the report rewrites. */
ct_grid ct_tables_totals(ct_arena *arena, const ct_report *report);
ct_grid ct_tables_packages(ct_arena *arena, const ct_report *report);

/* tables_changes.c: what became of single CRDs. */
ct_grid ct_tables_trimmed(ct_arena *arena, const ct_report *report);
ct_grid ct_tables_kept(ct_arena *arena, const ct_report *report);
ct_grid ct_tables_growth(ct_arena *arena, const ct_report *report);
ct_grid ct_tables_resized(ct_arena *arena, const ct_report *report);

/* tables_diff.c: the changes that `diff` has found; the second only if the report wants `all`. */
ct_grid ct_tables_change_counts(ct_arena *arena, const ct_report *report);
ct_grid ct_tables_every_change(ct_arena *arena, const ct_report *report);
ct_grid ct_tables_every_object(ct_arena *arena, const ct_report *report);

/* tables_hidden.c: the findings that a shortlist leaves out. */
ct_grid ct_tables_hidden(ct_arena *arena, const ct_shortlist *shortlist);

/* The cells for the limits that count on a single CRD. */
void ct_tables_limit_cells(ct_grid *grid, const ct_report *report, int64_t apply_bytes,
                           int64_t etcd_bytes, bool estimate);

#endif
