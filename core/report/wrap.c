#include "report/wrap.h"

#include "base/str.h"

enum { WIDTH = 80 };

void ct_wrap(ct_buf *out, const char *text, size_t column) {
    for (ct_str lines = ct_str_of(text); lines.len;) {
        size_t at = column;
        for (ct_str words = ct_str_cut(&lines, '\n'); words.len;) {
            ct_str word = ct_str_cut(&words, ' ');
            if (at > column && at + 1 + word.len > WIDTH) {
                ct_buf_putc(out, '\n');
                ct_buf_repeat(out, " ", at = column);
            } else if (at > column) {
                ct_buf_putc(out, ' ');
                at++;
            }
            ct_buf_add(out, word);
            at += word.len;
        }
        ct_buf_putc(out, '\n');
    }
}

void ct_indent(ct_buf *out, const char *lines, size_t column) {
    for (ct_str rest = ct_str_of(lines); rest.len;) {
        ct_str line = ct_str_cut(&rest, '\n');
        ct_buf_printf(out, "%*s%.*s\n", line.len ? (int)column : 0, "", CT_FMT(line));
    }
}
