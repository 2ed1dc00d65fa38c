/* A result in each of the formats. A writer only reads it. */
#ifndef CT_REPORT_REPORT_H
#define CT_REPORT_REPORT_H

#include "base/buf.h"
#include "engine/result.h"

typedef enum ct_grouping { CT_BY_CRD, CT_BY_GROUP, CT_BY_VERSION, CT_BY_FIELD } ct_grouping;
typedef enum ct_measure { CT_MEASURE_BYTES, CT_MEASURE_MEMORY } ct_measure;

/* A result, and how to show it. */
typedef struct ct_report {
    const ct_result *result;
    const char *version;   /* of crdtrim */
    ct_loaded_rules rules; /* all of the registry */
    int fail_on;           /* as ct_finding_fails() takes it */
    bool dry_run;          /* the changes have reached no file */
    ct_grouping by;        /* for `size` */
    ct_measure sort;       /* for `size`: what it ranks by */
    bool all;              /* no long list is shortened */
    bool why;              /* say why `select` keeps each CRD */
    bool color, quiet;     /* for text only; quiet leaves out all but findings */
} ct_report;

/* Each adds its whole output to `out`, and may use `scratch`. Problems are left out of the text
 * report, since they go to standard error; the other formats hold them. */
void ct_report_text(ct_buf *out, const ct_report *report, ct_arena *scratch);
void ct_report_json(ct_buf *out, const ct_report *report, ct_arena *scratch);
void ct_report_github(ct_buf *out, const ct_report *report, ct_arena *scratch);
void ct_report_sarif(ct_buf *out, const ct_report *report, ct_arena *scratch);
void ct_report_markdown(ct_buf *out, const ct_report *report, ct_arena *scratch);
void ct_report_html(ct_buf *out, const ct_report *report, ct_arena *scratch);
void ct_report_gitlab(ct_buf *out, const ct_report *report, ct_arena *scratch);
void ct_report_junit(ct_buf *out, const ct_report *report, ct_arena *scratch);
/* "file:line:column: error: message", a line each. */
void ct_report_problems(ct_buf *out, const ct_result *result);

#endif
