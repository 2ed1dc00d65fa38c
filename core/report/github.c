/* Workflow commands that GitHub Actions shows as annotations. */
#include "base/escape.h"
#include "base/units.h"
#include "report/phrase.h"

/* A step shows no more than this of each severity. */
enum { MOST_ANNOTATIONS = 10 };

/* Line ends and "##[" are spelled out first, so only the `reserved` characters remain. */
static void add_escaped(ct_buf *out, const char *text, const char *reserved) {
    ct_buf shown = {0};
    ct_buf_add_printable(&shown, ct_str_of(text));
    for (size_t i = 0; i < shown.len; i++) {
        if (strchr(reserved, shown.data[i]))
            ct_buf_printf(out, "%%%02X", shown.data[i]);
        else
            ct_buf_putc(out, shown.data[i]);
    }
    ct_buf_free(&shown);
}

static void annotate(ct_buf *out, const ct_report *report, const ct_finding *finding,
                     ct_arena *scratch) {
    ct_place place = finding->place;
    ct_buf_printf(out, "::%s ",
                  finding->severity == CT_NOTE ? "notice" : ct_severity_name(finding->severity));
    if (place.file) {
        ct_buf_puts(out, "file=");
        add_escaped(out, ct_phrase_relative(scratch, place.file), "%:,");
        if (place.line)
            ct_buf_printf(out, ",line=%u", place.line);
        if (place.line && place.column)
            ct_buf_printf(out, ",col=%u", place.column);
        ct_buf_putc(out, ',');
    }
    ct_buf_puts(out, "title=");
    add_escaped(out, finding->id == CT_ID_PROBLEM ? "crdtrim" : finding->rule, "%:,");
    ct_strvec lines = ct_phrase_finding(scratch, report, finding);
    for (size_t i = 0; i < lines.len; i++) {
        /* The runner prints the decoded lines to its log, so each later one is indented, to command
         * nothing. */
        ct_buf_puts(out, i ? "%0A- " : "::");
        add_escaped(out, lines.at[i], "%");
    }
    ct_buf_putc(out, '\n');
}

void ct_report_github(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    size_t seen[CT_ERROR + 1] = {0};
    int64_t left_out = 0;
    ct_findings all = ct_result_with_problems(scratch, report->result);
    for (size_t i = 0; i < all.len; i++) {
        if (seen[all.at[i]->severity]++ < MOST_ANNOTATIONS)
            annotate(out, report, all.at[i], scratch);
        else
            left_out++;
    }
    ct_buf_puts(out, ct_phrase_outcome(scratch, report));
    if (left_out)
        ct_buf_printf(out, "; %s not annotated, since GitHub shows %d of each severity",
                      ct_show_number(scratch, left_out), MOST_ANNOTATIONS);
    ct_buf_putc(out, '\n');
}
