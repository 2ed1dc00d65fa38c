#include "report/term.h"

#include "base/escape.h"
#include "base/str.h"

/* A longer cell pushes the rest of its own row aside, and widens no other. */
enum { WIDEST_COLUMN = 80 };

void ct_term_write(const ct_term *term, ct_term_style style, const char *text) {
    static const char *const codes[] = {
        [CT_TERM_NOTE] = "\033[36m",    [CT_TERM_WARNING] = "\033[1;33m",
        [CT_TERM_ERROR] = "\033[1;31m", [CT_TERM_STRONG] = "\033[1m",
        [CT_TERM_FAINT] = "\033[2m",    [CT_TERM_COMMAND] = "\033[32m"};
    bool colored = term->color && style != CT_TERM_PLAIN && *text;
    if (colored)
        ct_buf_puts(term->out, codes[style]);
    ct_buf_add_printable(term->out, ct_str_of(text));
    if (colored)
        ct_buf_puts(term->out, "\033[0m");
}

void ct_term_line(const ct_term *term, const char *label, ct_term_style style, const char *text) {
    ct_term_write(term, CT_TERM_FAINT, label);
    ct_term_write(term, style, text);
    ct_buf_putc(term->out, '\n');
}

void ct_term_gap(const ct_term *term) {
    if (term->out->len > term->start)
        ct_buf_putc(term->out, '\n');
}

static size_t width_of(const char *text) {
    ct_buf shown = {0};
    ct_buf_add_printable(&shown, ct_str_of(text));
    size_t width = ct_utf8_count(ct_buf_str(&shown));
    ct_buf_free(&shown);
    return width;
}

/* Padding is written only once text follows it, so that no line ends in blanks. */
static void write_row(const ct_term *term, const ct_grid *grid, const size_t *widths,
                      const ct_cell *cells) {
    size_t owed = 0;
    for (size_t i = 0; i < grid->columns.len; i++) {
        size_t width = width_of(cells[i].text);
        size_t padding = width < widths[i] ? widths[i] - width : 0;
        bool right = grid->columns.at[i].align == CT_RIGHT;
        owed += 2 + (right ? padding : 0);
        if (width) {
            ct_buf_repeat(term->out, " ", owed);
            ct_term_write(term, cells[i].style, cells[i].text);
            owed = 0;
        }
        owed += right ? 0 : padding;
    }
    ct_buf_putc(term->out, '\n');
}

void ct_term_grid(const ct_term *term, ct_grid grid) {
    size_t columns = grid.columns.len;
    if (!columns)
        return;
    size_t *widths = CT_NEW_ARRAY(grid.arena, size_t, columns);
    ct_cell *titles = CT_NEW_ARRAY(grid.arena, ct_cell, columns);
    bool titled = false;
    for (size_t i = 0; i < columns; i++) {
        titles[i] = (ct_cell){grid.columns.at[i].title, CT_TERM_FAINT};
        widths[i] = width_of(titles[i].text);
        titled |= widths[i] > 0;
    }
    for (size_t i = 0; i < grid.cells.len; i++) {
        size_t width = width_of(grid.cells.at[i].text);
        if (width > widths[i % columns] && width <= WIDEST_COLUMN)
            widths[i % columns] = width;
    }

    ct_term_gap(term);
    ct_term_line(term, "", CT_TERM_STRONG, grid.title);
    if (titled)
        write_row(term, &grid, widths, titles);
    for (size_t i = 0; i < grid.cells.len; i += columns)
        write_row(term, &grid, widths, grid.cells.at + i);
    if (grid.note) {
        ct_buf_puts(term->out, "  ");
        ct_term_line(term, "", CT_TERM_FAINT, grid.note);
    }
}
