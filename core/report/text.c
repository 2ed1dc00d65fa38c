/* The report for a terminal or a CI log. */
#include "base/str.h"
#include "report/phrase.h"
#include "report/tables.h"
#include "report/term.h"

static void write_finding(const ct_term *term, const ct_report *report, const ct_finding *finding,
                          ct_arena *scratch) {
    ct_term_write(
        term, ct_term_style_of(finding->severity),
        ct_arena_printf(scratch, "%s[%s]", ct_severity_name(finding->severity), finding->rule));
    ct_buf_puts(term->out, ": ");
    ct_term_line(term, "", CT_TERM_STRONG, finding->message);
    if (finding->place.file)
        ct_term_line(term, "  --> ", CT_TERM_PLAIN, ct_phrase_place(scratch, finding->place));
    /* A detail may begin with a name from the CRD; the bar keeps that off the line's start. */
    static const char *const leads[] = {[CT_ROLE_DETAIL] = "   | ",
                                        [CT_ROLE_SAVES] = "   ",
                                        [CT_ROLE_FIX] = "   ",
                                        [CT_ROLE_OR] = "    ",
                                        [CT_ROLE_ALTERNATIVE] = "    "};
    ct_sentences body = ct_phrase_body(scratch, report, finding);
    for (size_t i = 0; i < body.len; i++) {
        const ct_sentence *line = &body.at[i];
        bool hangs = line->role == CT_ROLE_SAVES && i && body.at[i - 1].label;
        ct_term_write(term, line->role == CT_ROLE_ALTERNATIVE ? CT_TERM_WARNING : CT_TERM_FAINT,
                      ct_arena_printf(scratch, "%s%s", hangs ? "        " : leads[line->role],
                                      ct_or_empty(line->label)));
        ct_term_line(term, "", line->is_command ? CT_TERM_COMMAND : CT_TERM_PLAIN, line->text);
    }
}

static void write_tables(const ct_term *term, const ct_report *report, ct_arena *scratch) {
    ct_command command = report->result->command;
    bool idle = (command == CT_STRIP || command == CT_FIT || command == CT_VENDOR) &&
                !report->result->changed_files;
    if (command == CT_CHECK || command == CT_VALIDATE || idle)
        return;
    if (command == CT_SIZE)
        ct_term_grid(term, ct_tables_largest(scratch, report));
    if (command == CT_FIT)
        ct_term_grid(term, ct_tables_trimmed(scratch, report));
    if ((command == CT_SELECT || command == CT_VENDOR) && report->why)
        ct_term_grid(term, ct_tables_kept(scratch, report));
    if (command == CT_DIFF) {
        ct_term_grid(term, ct_tables_every_change(scratch, report));
        ct_term_grid(term, ct_tables_every_object(scratch, report));
        ct_term_grid(term, ct_tables_change_counts(scratch, report));
        ct_term_grid(term, ct_tables_resized(scratch, report));
    }
    ct_term_grid(term, ct_tables_totals(scratch, report));
    ct_term_grid(term, ct_tables_packages(scratch, report));
    if (command == CT_SIZE)
        ct_term_grid(term, ct_tables_levers(scratch, report));
}

static void write_skipped(const ct_term *term, const ct_problems *skipped, ct_arena *scratch) {
    if (skipped->len)
        ct_term_gap(term);
    for (size_t i = 0; i < skipped->len; i++)
        ct_term_line(term, "skipped ", CT_TERM_PLAIN,
                     ct_arena_printf(scratch, "%s: %s",
                                     ct_phrase_place(scratch, skipped->at[i].place),
                                     skipped->at[i].message));
}

void ct_report_text(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    ct_term term = {out, out->len, report->color};
    ct_shortlist shortlist = ct_shortlist_of(scratch, report);
    for (size_t i = 0; i < shortlist.shown.len; i++) {
        const ct_finding *finding = shortlist.shown.at[i];
        /* The entries of `diff` are short and many. */
        if (report->result->command != CT_DIFF ||
            (i && finding->severity != shortlist.shown.at[i - 1]->severity))
            ct_term_gap(&term);
        write_finding(&term, report, finding, scratch);
    }
    ct_term_grid(&term, ct_tables_hidden(scratch, &shortlist));
    if (report->quiet)
        return;
    write_tables(&term, report, scratch);
    if (report->all)
        write_skipped(&term, &report->result->skipped, scratch);
    ct_term_gap(&term);
    ct_term_line(&term, "", CT_TERM_STRONG, ct_phrase_outcome(scratch, report));
}

/* Editors want the line to start with the path. "./" keeps one such as "::x" a path, and text. */
static const char *path_lead(const char *path) {
    return ct_is_word(path[0]) || strchr("./-<", path[0]) ? "" : "./";
}

void ct_report_problems(ct_buf *out, const ct_result *result) {
    ct_arena scratch = {0};
    ct_term term = {out, out->len, false};
    for (size_t i = 0; i < result->problems.len; i++) {
        const ct_problem *problem = &result->problems.at[i];
        const char *place = ct_phrase_place(&scratch, problem->place);
        ct_buf_puts(out, place ? path_lead(place) : "");
        ct_term_write(&term, CT_TERM_PLAIN, place ? place : "crdtrim");
        ct_term_line(&term, ": error: ", CT_TERM_PLAIN, problem->message);
    }
    ct_arena_free(&scratch);
}
