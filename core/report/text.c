/* The report for a terminal or a CI log. */
#include "base/str.h"
#include "report/pen.h"
#include "report/phrase.h"
#include "report/tables.h"

static void write_finding(const ct_pen *pen, const ct_finding *finding, ct_arena *scratch) {
    ct_pen_gap(pen);
    ct_pen_write(
        pen, ct_ink_of(finding->severity),
        ct_arena_printf(scratch, "%s[%s]", ct_severity_name(finding->severity), finding->rule));
    ct_buf_puts(pen->out, ": ");
    ct_pen_line(pen, "", CT_INK_STRONG, finding->message);
    if (finding->place.file)
        ct_pen_line(pen, "  --> ", CT_INK_PLAIN, ct_phrase_place(scratch, finding->place));
    /* A detail may begin with a name from the CRD; the bar keeps that off the line's start. */
    static const char *const leads[] = {[CT_ROLE_DETAIL] = "   | ",
                                        [CT_ROLE_SAVES] = "   ",
                                        [CT_ROLE_FIX] = "   fix: ",
                                        [CT_ROLE_OR] = "    or: "};
    ct_sentences body = ct_phrase_body(scratch, finding);
    for (size_t i = 0; i < body.len; i++) {
        const ct_sentence *line = &body.at[i];
        bool hangs = line->role == CT_ROLE_SAVES && i && body.at[i - 1].is_command;
        ct_pen_line(pen, hangs ? "        " : leads[line->role],
                    line->is_command ? CT_INK_COMMAND : CT_INK_PLAIN, line->text);
    }
}

static void write_tables(const ct_pen *pen, const ct_report *report, ct_arena *scratch) {
    ct_command command = report->command;
    bool idle = (command == CT_STRIP || command == CT_FIT) && !report->changed_files;
    if (command == CT_CHECK || idle)
        return;
    if (command == CT_SIZE)
        ct_pen_grid(pen, ct_tables_largest(scratch, report));
    if (command == CT_FIT)
        ct_pen_grid(pen, ct_tables_trimmed(scratch, report));
    if (command == CT_SELECT && report->why)
        ct_pen_grid(pen, ct_tables_kept(scratch, report));
    ct_pen_grid(pen, ct_tables_totals(scratch, report));
    ct_pen_grid(pen, ct_tables_packages(scratch, report));
    if (command == CT_SIZE)
        ct_pen_grid(pen, ct_tables_levers(scratch, report));
}

void ct_report_text(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    ct_pen pen = {out, out->len, report->color};
    ct_digest digest = ct_digest_of(scratch, report);
    for (size_t i = 0; i < digest.shown.len; i++)
        write_finding(&pen, digest.shown.at[i], scratch);
    ct_pen_grid(&pen, ct_tables_tails(scratch, &digest));
    if (report->quiet)
        return;
    write_tables(&pen, report, scratch);
    ct_pen_gap(&pen);
    ct_pen_line(&pen, "", CT_INK_STRONG, ct_phrase_outcome(scratch, report));
}

/* Editors want the line to start with the path. "./" keeps one such as "::x" a path, and text. */
static const char *path_lead(const char *path) {
    return ct_is_word(path[0]) || strchr("./-<", path[0]) ? "" : "./";
}

void ct_report_problems(ct_buf *out, const ct_report *report) {
    ct_arena scratch = {0};
    ct_pen pen = {out, out->len, false};
    for (size_t i = 0; i < report->problems.len; i++) {
        const ct_problem *problem = &report->problems.at[i];
        const char *place = ct_phrase_place(&scratch, problem->place);
        ct_buf_puts(out, place ? path_lead(place) : "");
        ct_pen_write(&pen, CT_INK_PLAIN, place ? place : "crdtrim");
        ct_pen_line(&pen, ": error: ", CT_INK_PLAIN, problem->message);
    }
    ct_arena_free(&scratch);
}
