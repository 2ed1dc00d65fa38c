#include "manifest/space.h"

size_t ct_next_break(ct_str text, size_t at) {
    static const bool may_break[256] = {['\n'] = true, ['\r'] = true, [0xc2] = true, [0xe2] = true};
    while (at < text.len &&
           !(may_break[(unsigned char)text.ptr[at]] && ct_break_length(ct_str_from(text, at))))
        at++;
    return at;
}

size_t ct_next_token(ct_str text, size_t at) {
    while (at < text.len) {
        char c = text.ptr[at];
        size_t len = ct_is_space(c) ? 1 : ct_break_length(ct_str_from(text, at));
        if (!len && c != '#')
            break;
        at = len ? at + len : ct_next_break(text, at);
    }
    return at;
}
