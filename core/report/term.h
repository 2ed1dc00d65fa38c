/* Writes for a terminal or a CI log. All text goes through it, so none can end its line, move the
 * cursor or command a runner; the caller sees to it that a line starts with our own words. */
#ifndef CT_REPORT_TERM_H
#define CT_REPORT_TERM_H

#include "base/buf.h"
#include "report/grid.h"

typedef struct ct_term {
    ct_buf *out;
    size_t start; /* the length of `out` when the report began */
    bool color;
} ct_term;

void ct_term_write(const ct_term *term, ct_term_style style, const char *text);
/* A faint `label`, then `text` and the end of the line. */
void ct_term_line(const ct_term *term, const char *label, ct_term_style style, const char *text);
/* An empty line, unless nothing has been written. */
void ct_term_gap(const ct_term *term);
/* A paragraph with the table in aligned columns; nothing if it has no cells. */
void ct_term_grid(const ct_term *term, ct_grid grid);

#endif
