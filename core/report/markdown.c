/* A summary in GitHub's Markdown, for a workflow's step or a pull request. */
#include "base/escape.h"
#include "base/str.h"
#include "base/units.h"
#include "report/phrase.h"
#include "report/tables.h"

/* GitHub drops a step summary of more than 1 MiB. Users' text is only ever in a section's items,
 * and a report has at most eight sections. */
enum { SECTION_BYTES = 120 * 1024 };

/* Whatever could start markup, a tag, a table's cell or a link is made text. */
static void add_escaped(ct_buf *out, ct_str text) {
    ct_buf shown = {0};
    ct_buf_add_printable(&shown, text);
    for (size_t i = 0; i < shown.len; i++) {
        char c = shown.data[i];
        bool address = (c == ':' && shown.data[i + 1] == '/') ||
                       (c == '.' && ct_str_ends((ct_str){shown.data, i}, "www"));
        if (c == '<' || c == '&' || c == '|') {
            ct_buf_puts(out, c == '<' ? "&lt;" : c == '&' ? "&amp;" : "&#124;");
            continue;
        }
        if (address || strchr("\\`*_[]~$", c))
            ct_buf_putc(out, '\\');
        ct_buf_putc(out, c);
    }
    ct_buf_free(&shown);
}

static void add_code(ct_buf *out, ct_str text) {
    ct_buf_puts(out, "<code>");
    add_escaped(out, text);
    ct_buf_puts(out, "</code>");
}

/* Messages put code between backticks. Tags keep that look and cannot be broken out of. */
static void add_prose(ct_buf *out, const char *text) {
    const char *open = NULL;
    const char *close = NULL;
    while ((open = strchr(text, '`')) && (close = strchr(open + 1, '`'))) {
        add_escaped(out, ct_str_between(text, open));
        add_code(out, ct_str_between(open + 1, close));
        text = close + 1;
    }
    add_escaped(out, ct_str_of(text));
}

typedef struct section {
    ct_buf *out;
    size_t start, complete; /* offsets in `out`: of the section, and past its last whole item */
    size_t items;
} section;

static section begin_section(ct_buf *out, const char *title) {
    ct_buf_printf(out, "\n### %s\n\n", title);
    return (section){out, out->len, out->len, 0};
}

/* Keeps the item that was just written, or takes it back if the section is full. */
static bool keep_item(section *s, size_t of, ct_arena *scratch) {
    if (s->out->len - s->start <= SECTION_BYTES) {
        s->complete = s->out->len;
        s->items++;
        return true;
    }
    s->out->len = s->complete;
    ct_buf_printf(s->out, "\nNo room for %s more; the JSON report has all.\n",
                  ct_show_number(scratch, (int64_t)(of - s->items)));
    return false;
}

static void write_cell(ct_buf *out, const ct_cell *cell) {
    const char *strong = cell->style == CT_TERM_ERROR ? "**" : "";
    ct_buf_printf(out, " %s", strong);
    (cell->style == CT_TERM_COMMAND ? add_code : add_escaped)(out, ct_str_of(cell->text));
    ct_buf_printf(out, "%s |", strong);
}

static void write_grid(ct_buf *out, ct_grid grid) {
    size_t columns = grid.columns.len;
    if (!columns)
        return;
    section s = begin_section(out, grid.title);
    for (size_t i = 0; i < columns; i++)
        ct_buf_printf(out, "| %s ", grid.columns.at[i].title);
    ct_buf_puts(out, "|\n");
    for (size_t i = 0; i < columns; i++)
        ct_buf_puts(out, grid.columns.at[i].align == CT_RIGHT ? "|--:" : "|---");
    ct_buf_puts(out, "|\n");
    s.complete = out->len;
    for (size_t row = 0; row < grid.rows; row++) {
        ct_buf_putc(out, '|');
        for (size_t i = 0; i < columns; i++)
            write_cell(out, &grid.cells.at[row * columns + i]);
        ct_buf_putc(out, '\n');
        if (!keep_item(&s, grid.rows, grid.arena))
            break;
    }
    if (grid.note) {
        ct_buf_putc(out, '\n');
        add_prose(out, grid.note);
        ct_buf_putc(out, '\n');
    }
}

static void write_problems(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    if (!report->result->problems.len)
        return;
    section s = begin_section(out, "Problems with input or output");
    for (size_t i = 0; i < report->result->problems.len; i++) {
        const char *place = ct_phrase_place(scratch, report->result->problems.at[i].place);
        ct_buf_puts(out, "- ");
        add_code(out, ct_str_of(place ? place : "crdtrim"));
        ct_buf_puts(out, ": ");
        add_prose(out, report->result->problems.at[i].message);
        ct_buf_putc(out, '\n');
        if (!keep_item(&s, report->result->problems.len, scratch))
            break;
    }
}

/* One line, so that no users' text comes where a heading or a list could start. */
static void write_finding(ct_buf *out, const ct_report *report, const ct_finding *finding,
                          ct_arena *scratch) {
    ct_buf_printf(out, "- **%s** ", ct_severity_name(finding->severity));
    add_code(out, ct_str_of(finding->rule));
    ct_buf_puts(out, ": ");
    add_prose(out, finding->message);
    if (finding->place.file) {
        ct_buf_puts(out, "<br>");
        add_code(out, ct_str_of(ct_phrase_place(scratch, finding->place)));
    }
    ct_sentences body = ct_phrase_body(scratch, report, finding);
    for (size_t i = 0; i < body.len; i++) {
        ct_buf_puts(out, "<br>");
        add_prose(out, ct_or_empty(body.at[i].label));
        if (body.at[i].is_command)
            add_code(out, ct_str_of(body.at[i].text));
        else
            add_prose(out, body.at[i].text);
    }
    ct_buf_putc(out, '\n');
}

static void write_findings(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    ct_shortlist shortlist = ct_shortlist_of(scratch, report);
    if (!shortlist.shown.len)
        return;
    section s = begin_section(out, "Findings");
    for (size_t i = 0; i < shortlist.shown.len; i++) {
        write_finding(out, report, shortlist.shown.at[i], scratch);
        if (!keep_item(&s, shortlist.shown.len, scratch))
            break;
    }
    write_grid(out, ct_tables_hidden(scratch, &shortlist));
}

void ct_report_markdown(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    ct_command command = report->result->command;
    ct_buf_printf(out, "## crdtrim %s\n\n", ct_commands[command].name);
    add_prose(out, ct_phrase_outcome(scratch, report));
    ct_buf_puts(out, ".\n");
    write_problems(out, report, scratch);
    /* A reviewer asks first whether anything breaks. */
    if (command == CT_DIFF) {
        write_grid(out, ct_tables_change_counts(scratch, report));
        write_findings(out, report, scratch);
        write_grid(out, ct_tables_resized(scratch, report));
    }
    write_grid(out, ct_tables_totals(scratch, report));
    write_grid(out, ct_tables_packages(scratch, report));
    if (report->result->has_baseline)
        write_grid(out, ct_tables_growth(scratch, report));
    if (command == CT_SIZE) {
        write_grid(out, ct_tables_largest(scratch, report));
        write_grid(out, ct_tables_levers(scratch, report));
    } else if (command == CT_STRIP || command == CT_FIT || command == CT_VENDOR) {
        write_grid(out, ct_tables_trimmed(scratch, report));
    } else if (command == CT_SELECT) {
        write_grid(out, ct_tables_kept(scratch, report));
    }
    if (command == CT_DIFF) {
        write_grid(out, ct_tables_every_change(scratch, report));
        write_grid(out, ct_tables_every_object(scratch, report));
    } else {
        write_findings(out, report, scratch);
    }
}
