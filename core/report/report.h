/* What a command found and did, and the formats that tell it. A writer only reads the report.
 * Every string in it may hold users' text. */
#ifndef CT_REPORT_REPORT_H
#define CT_REPORT_REPORT_H

#include "base/buf.h"
#include "cost/breakdown.h"
#include "lint/finding.h"

typedef struct ct_row {
    ct_summary crd; /* name, group, kind, place, and a pointer to `cost` */
    ct_cost cost;
    ct_cost after;           /* if the report `rewrites`; zero for a CRD that `select` left out */
    ct_cost without_docs;    /* with `size` only: what each lever would leave */
    ct_cost stubbed;         /* unserved versions stubbed */
    ct_cost storage_only;    /* all but the storage version dropped */
    const ct_cost *baseline; /* apply, etcd and heap bytes in the baseline, or NULL */
    ct_breakdown breakdown;  /* with `size`, and whenever an HTML report is wanted */
    bool estimate;           /* a template: its sizes depend on values */
    bool left_out;           /* by `select` */
    ct_place kept_for;       /* by `select`: the use that keeps it, if `file` is set */
    const char *kept_why;
} ct_row;

typedef struct ct_package_row {
    ct_package before, after; /* `after` if the report `rewrites` */
} ct_package_row;

/* Something that could not be read or written. `place.file` may be NULL, and `line` 0. */
typedef struct ct_problem {
    ct_place place;
    const char *message;
} ct_problem;

typedef CT_VEC(ct_problem) ct_problems;

typedef struct ct_total {
    ct_cost cost;
    int64_t crds, groups;
    ct_range rss;
} ct_total;

typedef enum ct_command {
    CT_CHECK,
    CT_SIZE,
    CT_STRIP,
    CT_FIT,
    CT_SELECT,
    CT_VERIFY,
    CT_RULES
} ct_command;

typedef enum ct_grouping { CT_BY_CRD, CT_BY_GROUP, CT_BY_VERSION, CT_BY_FIELD } ct_grouping;

typedef struct ct_report {
    ct_command command;
    const char *version;   /* of crdtrim */
    CT_VEC(ct_row *) rows; /* in the order of the inputs */
    CT_VEC(ct_package_row) packages;
    ct_findings findings; /* worst first */
    ct_problems problems;
    ct_total total, total_after;
    /* Every loaded rule. A command's own findings ("strip/refused", "verify/changed") have none. */
    CT_VEC(const ct_rule *) rules;
    unsigned limits; /* CT_LIMIT_* that count */
    size_t files, changed_files;
    size_t accepted; /* findings that the baseline or `ignore` hid */
    bool rewrites;
    bool dry_run; /* --check or --diff: nothing was written */
    bool has_baseline;
    bool partial;  /* --batch: totals are of a part of the set */
    bool estimate; /* some row is */

    ct_grouping by;    /* for `size` */
    bool all;          /* --all: no long tail is summed up */
    bool why;          /* select --why */
    bool color, quiet; /* for text only; quiet leaves out all but findings */
} ct_report;

/* Each adds its whole output to `out`, and may use `scratch`. Problems are left out of the text
 * report, since they go to standard error; the other formats hold them. */
void ct_report_text(ct_buf *out, const ct_report *report, ct_arena *scratch);
void ct_report_json(ct_buf *out, const ct_report *report, ct_arena *scratch);
void ct_report_github(ct_buf *out, const ct_report *report, ct_arena *scratch);
void ct_report_sarif(ct_buf *out, const ct_report *report, ct_arena *scratch);
void ct_report_markdown(ct_buf *out, const ct_report *report, ct_arena *scratch);
void ct_report_html(ct_buf *out, const ct_report *report, ct_arena *scratch);
/* "file:line:column: error: message", a line each. */
void ct_report_problems(ct_buf *out, const ct_report *report);

#endif
