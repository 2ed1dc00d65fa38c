#include "report/pen.h"

#include "base/str.h"
#include "base/words.h"

/* A longer cell pushes the rest of its own row aside, and widens no other. */
enum { WIDEST_COLUMN = 80 };

void ct_pen_write(const ct_pen *pen, ct_ink ink, const char *text) {
    static const char *const codes[] = {
        [CT_INK_NOTE] = "\033[36m",    [CT_INK_WARNING] = "\033[1;33m",
        [CT_INK_ERROR] = "\033[1;31m", [CT_INK_STRONG] = "\033[1m",
        [CT_INK_FAINT] = "\033[2m",    [CT_INK_COMMAND] = "\033[32m"};
    bool colored = pen->color && ink != CT_INK_PLAIN && *text;
    if (colored)
        ct_buf_puts(pen->out, codes[ink]);
    ct_buf_add_printable(pen->out, ct_str_of(text));
    if (colored)
        ct_buf_puts(pen->out, "\033[0m");
}

void ct_pen_line(const ct_pen *pen, const char *label, ct_ink ink, const char *text) {
    ct_pen_write(pen, CT_INK_FAINT, label);
    ct_pen_write(pen, ink, text);
    ct_buf_putc(pen->out, '\n');
}

void ct_pen_gap(const ct_pen *pen) {
    if (pen->out->len > pen->start)
        ct_buf_putc(pen->out, '\n');
}

static size_t width_of(const char *text) {
    ct_buf shown = {0};
    ct_buf_add_printable(&shown, ct_str_of(text));
    size_t width = ct_utf8_count(ct_buf_str(&shown));
    ct_buf_free(&shown);
    return width;
}

/* Blanks are owed until some text follows them, so that no line ends in one. */
static void write_row(const ct_pen *pen, const ct_grid *grid, const size_t *widths,
                      const ct_cell *cells) {
    size_t owed = 0;
    for (size_t i = 0; i < grid->columns.len; i++) {
        size_t width = width_of(cells[i].text);
        size_t padding = width < widths[i] ? widths[i] - width : 0;
        bool right = grid->columns.at[i].align == CT_RIGHT;
        owed += 2 + (right ? padding : 0);
        if (width) {
            ct_buf_repeat(pen->out, " ", owed);
            ct_pen_write(pen, cells[i].ink, cells[i].text);
            owed = 0;
        }
        owed += right ? 0 : padding;
    }
    ct_buf_putc(pen->out, '\n');
}

void ct_pen_grid(const ct_pen *pen, ct_grid grid) {
    size_t columns = grid.columns.len;
    if (!grid.cells.len || !columns)
        return;
    size_t *widths = CT_NEW_ARRAY(grid.arena, size_t, columns);
    ct_cell *titles = CT_NEW_ARRAY(grid.arena, ct_cell, columns);
    bool titled = false;
    for (size_t i = 0; i < columns; i++) {
        titles[i] = (ct_cell){grid.columns.at[i].title, CT_INK_FAINT};
        widths[i] = width_of(titles[i].text);
        titled |= widths[i] > 0;
    }
    for (size_t i = 0; i < grid.cells.len; i++) {
        size_t width = width_of(grid.cells.at[i].text);
        if (width > widths[i % columns] && width <= WIDEST_COLUMN)
            widths[i % columns] = width;
    }

    ct_pen_gap(pen);
    ct_pen_line(pen, "", CT_INK_STRONG, grid.title);
    if (titled)
        write_row(pen, &grid, widths, titles);
    for (size_t i = 0; i < grid.cells.len; i += columns)
        write_row(pen, &grid, widths, grid.cells.at + i);
    if (grid.note) {
        ct_buf_puts(pen->out, "  ");
        ct_pen_line(pen, "", CT_INK_FAINT, grid.note);
    }
}
