/* Compares what a template's actions use in two charts: the helpers that they include, and those
 * that these include in turn, the values that they read, and files.
 *
 * Only Helm's output shows a checksum of a file of CRDs, which is compared as CRDs. */
#ifndef CT_COMPARE_DEPENDENCIES_H
#define CT_COMPARE_DEPENDENCIES_H

#include "compare/chart_file.h"
#include "compare/difference.h"

/* A file whose documents are compared. */
typedef struct ct_compared_file {
    uint64_t crds; /* a hash of their names, in order; 0 if it has none, or other objects */
} ct_compared_file;

/* Where a template lies. */
typedef struct ct_home {
    const ct_package_files *chart; /* NULL outside any */
    const char *subchart;          /* "", or as in "charts/name/" */
    const ct_table *inputs;        /* real paths to a ct_compared_file */
} ct_home;

typedef struct ct_comparison {
    ct_scrutiny scrutiny;
    ct_arena *arena;
    ct_arena scratch;      /* for the caller to reset, and to free */
    size_t charts;         /* the fewest that either side holds whole */
    ct_table dependencies; /* that were compared, so that each difference is found once */
    ct_table setters;      /* of each chart, once they are looked for */
} ct_comparison;

/* Adds the differences to `found`, whose own memory is in the comparison's `scratch`. Each is given
 * for the first template that depends on it. */
void ct_compare_dependencies(ct_comparison *c, ct_home old, ct_home now, ct_texts actions,
                             ct_differences *found);
/* The same for what no action names: the switches of subcharts, and the checks that Helm makes. */
void ct_compare_charts(ct_comparison *c, ct_home old, ct_home now, ct_differences *found);

#endif
