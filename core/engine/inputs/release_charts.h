/* Under --render: finds the chart of each HelmRelease and Application of the evidence, and has Helm
 * render it with that object's values alone. */
#ifndef CT_ENGINE_INPUTS_RELEASE_CHARTS_H
#define CT_ENGINE_INPUTS_RELEASE_CHARTS_H

#include "engine/inputs/evidence_file.h"

typedef struct ct_release_charts {
    const ct_options *options;
    ct_result *result;
    ct_usage *usage;           /* of the first reading, which gathers the releases */
    const ct_inputs *evidence; /* it may have packed charts */
    ct_inputs at_hand;         /* at first, the charts under --used-by */
    bool tries_named_apis; /* each is also rendered for a cluster with the APIs that it asks for */

    bool has_paths;  /* `at_hand` has those of the command's PATHs too */
    ct_table opened; /* the paths of the packed charts that it has gained */
    size_t objects_done, references_done, runs;
} ct_release_charts;

/* Settles each release that has been gathered since the last call, and gives what their charts
 * print, and their templates. The result's `released_charts` gain those charts. */
ct_inputs ct_release_charts_render(ct_release_charts *charts);
/* Whether the path is that of the chart's folder or archive, or lies below it. */
bool ct_is_in_chart(ct_arena *scratch, const char *path, const ct_input_package *chart);
/* The first released chart of which that is so, or NULL. */
const ct_input_package *ct_released_chart_over(const ct_result *result, const char *path);

#endif
