/* Lays out help for a terminal. Both end with a line break. */
#ifndef CT_REPORT_WRAP_H
#define CT_REPORT_WRAP_H

#include "base/buf.h"

/* Fills lines that start at `column`, where the output already stands. Line breaks are kept. */
void ct_wrap(ct_buf *out, const char *text, size_t column);
void ct_indent(ct_buf *out, const char *lines, size_t column);

#endif
