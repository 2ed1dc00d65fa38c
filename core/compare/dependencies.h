/* Compares what a template's actions use in two charts: the helpers that they include, and those
 * that these include in turn, the values that they read, and files. */
#ifndef CT_COMPARE_DEPENDENCIES_H
#define CT_COMPARE_DEPENDENCIES_H

#include "compare/chart.h"
#include "compare/difference.h"

/* Where a template lies. */
typedef struct ct_home {
    ct_chart_sources *chart; /* NULL outside any */
    const char *subchart;    /* "", or as in "charts/name/" */
    const ct_table *inputs;  /* the real paths of the files whose documents are compared */
} ct_home;

/* Adds the differences to `found`, whose own memory is in `scratch`. `seen` is in `arena`, like the
 * charts; with it, each difference is found once, for the first template that depends on it. */
void ct_compare_dependencies(ct_arena *arena, ct_table *seen, ct_home old, ct_home now,
                             ct_texts actions, ct_arena *scratch, ct_differences *found);

#endif
