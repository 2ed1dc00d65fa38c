/* What a template can reach in its chart: helpers, values and other files. Only the helpers are
 * held in memory. A chart belongs to one thread. */
#ifndef CT_COMPARE_CHART_H
#define CT_COMPARE_CHART_H

#include "compare/chart_file.h"
#include "manifest/tokens.h"

/* What `define` or `block` gives a name to. */
typedef struct ct_helper {
    ct_str name, text;
    ct_texts actions;
    const ct_chart_file *file;
    ct_place place;
    const struct ct_helper *namesake; /* in an earlier file */
} ct_helper;

/* With its subcharts, since they all share their helpers. */
typedef struct ct_chart_sources {
    bool has_no_top; /* it is a folder of templates without a Chart.yaml */
    bool is_partial; /* it has too many files, and the walk has stopped */
    const char *name;
    CT_VEC(ct_chart_file *) files;
    CT_VEC(ct_chart_file *) hidden; /* those that Helm does not load */
    CT_VEC(const ct_helper *) helpers;
    ct_table by_relative, by_name;
    struct ct_found_setters *setters; /* once ct_setters_of() has looked for them */
} ct_chart_sources;

/* It opens the packed subcharts. */
ct_chart_sources *ct_chart_sources_load(ct_archives *archives, ct_arena *arena, const char *folder,
                                        bool has_no_top);

#endif
