/* Workflow commands that GitHub Actions shows as annotations. */
#include "base/escape.h"
#include "base/units.h"
#include "report/phrase.h"

/* A step shows no more than this of each severity. */
enum { MOST_ANNOTATIONS = 10 };

typedef struct annotator {
    ct_buf *out;
    ct_arena *scratch;
    size_t written[CT_ERROR + 1];
    size_t left_out;
} annotator;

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

static bool has_room(annotator *a, ct_severity severity) {
    bool room = a->written[severity] < MOST_ANNOTATIONS;
    a->written[severity] += room;
    a->left_out += !room;
    return room;
}

static void annotate(const annotator *a, ct_severity severity, ct_place place, const char *title,
                     ct_strvec lines) {
    ct_buf_printf(a->out, "::%s ", severity == CT_NOTE ? "notice" : ct_severity_name(severity));
    if (place.file) {
        ct_buf_puts(a->out, "file=");
        add_escaped(a->out, ct_phrase_relative(a->scratch, place.file), "%:,");
        if (place.line)
            ct_buf_printf(a->out, ",line=%u", place.line);
        if (place.line && place.column)
            ct_buf_printf(a->out, ",col=%u", place.column);
        ct_buf_putc(a->out, ',');
    }
    ct_buf_puts(a->out, "title=");
    add_escaped(a->out, title, "%:,");
    for (size_t i = 0; i < lines.len; i++) {
        /* The runner prints the decoded lines to its log, so each later one is indented, to command
         * nothing. */
        ct_buf_puts(a->out, i ? "%0A- " : "::");
        add_escaped(a->out, lines.at[i], "%");
    }
    ct_buf_putc(a->out, '\n');
}

void ct_report_github(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    annotator a = {.out = out, .scratch = scratch};
    ct_findings all = ct_result_with_problems(scratch, report->result);
    for (size_t i = 0; i < all.len; i++) {
        const ct_finding *finding = all.at[i];
        if (has_room(&a, finding->severity))
            annotate(&a, finding->severity, finding->place,
                     finding->id == CT_ID_PROBLEM ? "crdtrim" : finding->rule,
                     ct_phrase_finding(scratch, report, finding));
    }
    ct_buf_puts(out, ct_phrase_outcome(scratch, report));
    if (a.left_out)
        ct_buf_printf(out, "; %s not annotated, since GitHub shows %d of each severity",
                      ct_show_number(scratch, (int64_t)a.left_out), MOST_ANNOTATIONS);
    ct_buf_putc(out, '\n');
}
