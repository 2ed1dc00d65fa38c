/* Writes for a terminal or a CI log. All text goes through it, so none can end its line, move the
 * cursor or command a runner; the caller sees to it that a line starts with our own words. */
#ifndef CT_REPORT_PEN_H
#define CT_REPORT_PEN_H

#include "base/buf.h"
#include "report/grid.h"

typedef struct ct_pen {
    ct_buf *out;
    size_t start; /* the length of `out` when the report began */
    bool color;
} ct_pen;

void ct_pen_write(const ct_pen *pen, ct_ink ink, const char *text);
/* A faint `label`, then `text` and the end of the line. */
void ct_pen_line(const ct_pen *pen, const char *label, ct_ink ink, const char *text);
/* An empty line, unless nothing has been written. */
void ct_pen_gap(const ct_pen *pen);
/* A paragraph with the table in aligned columns; nothing if it has no cells. */
void ct_pen_grid(const ct_pen *pen, ct_grid grid);

#endif
