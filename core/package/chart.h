/* A chart under its values: the subcharts that they switch on, what each sees of them, and the
 * templates that Helm runs. release.c builds the release from it for each measurement. */
#ifndef CT_PACKAGE_CHART_H
#define CT_PACKAGE_CHART_H

#include "package/chart_folder.h"

/* The top chart, or a subchart under one of its names. */
typedef struct ct_chart_scope {
    const ct_chart_folder *folder;
    const char *source; /* of its files' names in the manifest */
    ct_str name;        /* its alias, if it has one */
    const struct ct_chart_scope *parent;
    const ct_node *values;   /* as its templates see them */
    const ct_node *defaults; /* the same, without what its parent and the user give it */
    bool enabled;
} ct_chart_scope;

typedef struct ct_chart_template {
    const ct_member *member;
    const ct_chart_scope *scope;
    const char *source; /* its name in the manifest */
    size_t manifest;    /* its number among the chart's `manifests`, from 1; or 0 */
} ct_chart_template;

typedef struct ct_chart {
    /* Of the top chart, which the release holds whole. The texts are JSON. */
    ct_str name, metadata, lock, values;
    ct_str kube_version; /* as "1.34.0" */
    ct_str config;       /* the values that the user has given; empty if there are none */
    const ct_member *schema, *notes;
    bool is_library;

    CT_VEC(ct_chart_scope *) scopes;     /* the top chart's first */
    CT_VEC(ct_chart_template) manifests; /* the templates that print manifests */
    ct_table by_source;                  /* to one of those */
    CT_VEC(ct_chart_template) run_order; /* all templates, as Helm parses and runs them */
    ct_unseen_list missing;              /* subcharts */
    ct_unseen_list unloadable;           /* files for which Helm refuses the chart */

    /* The chart as another Helm, or another run of Helm, may load it; or NULL. */
    const struct ct_chart *rival;
    ct_gap cause_of_rival;

    bool is_rendered;
    ct_rendering rendering;
} ct_chart;

/* Sets `files->chart`, by `files->options` and for the Helm of `files->helm`. False if it records
 * an error. */
bool ct_chart_load(ct_package_files *files);
/* A template's name in the manifest. */
ct_str ct_chart_source_of(ct_arena *arena, const ct_chart_scope *scope, const ct_member *template);

static inline ct_rendered ct_chart_printed(const ct_chart_template *template, ct_str text) {
    return (ct_rendered){ct_str_of(template->source), text, template->member};
}

#endif
