/* Private to this folder: what a chart's files are to Helm. chart.c sorts them once, and
 * release.c builds the release from them for each measurement. */
#ifndef CT_PACKAGE_CHART_H
#define CT_PACKAGE_CHART_H

#include "package/files.h"
#include "package/render.h"

typedef CT_VEC(const ct_member *) ct_members;

typedef struct ct_chart_template {
    const ct_member *template;
    const char *source; /* its name in the manifest */
} ct_chart_template;

typedef struct ct_chart {
    /* Of the top chart, which the release holds whole. The texts are JSON. */
    ct_str name, metadata, lock, values;
    const ct_member *schema, *notes;
    ct_members templates, files;

    CT_VEC(ct_chart_template)
    manifest_templates;    /* the templates that print manifests, subcharts' too */
    bool has_hidden_parts; /* a subchart is packed or missing, or may be switched off */

    bool is_rendered;
    ct_rendering rendering;
    ct_members crd_templates, crd_files; /* where the CRDs in `rendering` may have come from */
} ct_chart;

/* Reads the chart in `files->folder`, and sets `files->chart`. False if it records an error. */
bool ct_chart_load(ct_package_files *files, const char *rendered);
/* As Helm loads it: without a UTF-8 BOM. */
ct_str ct_chart_bytes(const ct_member *member, const ct_table *rewritten);

#endif
