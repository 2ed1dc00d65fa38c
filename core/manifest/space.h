/* What lies between YAML's tokens. Pure functions. */
#ifndef CT_MANIFEST_SPACE_H
#define CT_MANIFEST_SPACE_H

#include "base/str.h"

/* The length of the line break that the text starts with, or 0. YAML 1.1 knows five. */
static inline size_t ct_break_length(ct_str text) {
    if (!text.len || (unsigned char)text.ptr[0] < 0x80)
        return text.len && (text.ptr[0] == '\n' || text.ptr[0] == '\r');
    if (ct_str_starts(text, "\xc2\x85"))
        return 2;
    return ct_str_starts(text, "\xe2\x80\xa8") || ct_str_starts(text, "\xe2\x80\xa9") ? 3 : 0;
}

static inline bool ct_follows_break(ct_str text, size_t at) {
    for (size_t len = 1; len <= 3 && len <= at; len++)
        if (ct_break_length(ct_str_slice(text, at - len, at)) == len)
            return true;
    return false;
}

/* The offset of the next line break of any kind, or the end of the text. */
size_t ct_next_break(ct_str text, size_t at);
/* Skips space and comments. */
size_t ct_next_token(ct_str text, size_t at);

#endif
