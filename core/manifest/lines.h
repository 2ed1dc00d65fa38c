/* The scanner's place in a document, line by line. A line's end is found only when something asks
 * for it, since most lines are a key and a word. The searches check each byte that they pass, so no
 * other sweep over the text is needed. All is inline, because it runs for every line.
 *
 * The text must end in a line feed or be followed by a NUL, which stops every search. */
#ifndef CT_MANIFEST_LINES_H
#define CT_MANIFEST_LINES_H

#include "base/bytes.h"
#include "base/str.h"

enum { CT_NO_LINE = -1 };

typedef struct ct_lines {
    const char *line, *at; /* the current line's start, and the place in it */
    int indent;            /* the column of its first other byte than a space, or CT_NO_LINE */
    const char *end;
    const char *lanes_end; /* from before here, sixteen bytes can be read at once */
    bool has_tabs;         /* in what has been passed */
    /* That has something which libyaml refuses, or takes for a line break or a BOM. */
    bool is_odd;
} ct_lines;

static inline bool ct_is_line_end(char c) {
    static const bool ends[256] = {[0] = 1, ['\n'] = 1, ['\r'] = 1};
    return ends[(unsigned char)c];
}

/* Passes a character that is neither printable ASCII nor the end of a line. */
static inline const char *ct_lines_pass_unusual(ct_lines *l, const char *at) {
    uint32_t code = 0;
    size_t len = ct_utf8_decode(ct_str_between(at, l->end), &code);
    l->has_tabs |= code == '\t';
    l->is_odd |= !len || (code != '\t' && code < 0xa0) || (code | 1) == 0x2029 || code == 0xfeff ||
                 (code | 1) == 0xffff;
    return at + (len ? len : 1);
}

static inline const char *ct_lines_skip_indent(const ct_lines *l, const char *at) {
#ifdef CT_LANES
    for (; at < l->lanes_end; at += 16)
        CT_RETURN_AT_FIRST(~ct_lanes_of(ct_load16(at), ' '));
#endif
    return ct_portable_skip_spaces(at, l->end);
}

static inline void ct_lines_load(ct_lines *l, const char *line) {
    l->line = line;
    l->at = ct_lines_skip_indent(l, line);
    l->indent = line < l->end ? (int)(l->at - line) : CT_NO_LINE;
}

static inline ct_lines ct_lines_of(ct_str text) {
    ct_lines l = {.end = text.ptr + text.len,
                  .lanes_end = text.ptr + text.len - CT_MIN(text.len, 15)};
    ct_lines_load(&l, text.ptr);
    return l;
}

/* Moves to the line after the one that ends at `eol`. */
static inline void ct_lines_pass(ct_lines *l, const char *eol) {
    if (*eol == '\n' || (*eol == '\r' && *++eol == '\n')) {
        ct_lines_load(l, eol + 1);
        return;
    }
    l->is_odd |= eol != l->end || eol[-1] == '\r';
    ct_lines_load(l, l->end);
}

static inline bool ct_lines_at_blank(const ct_lines *l) {
    return l->indent != CT_NO_LINE && ct_is_line_end(*l->at);
}

/* Passes letters, digits, `-`, `.` and `/`, in which there is nothing to look out for. */
static inline const char *ct_lines_skip_word(const ct_lines *l, const char *at) {
#ifdef CT_LANES
    for (; at < l->lanes_end; at += 16) {
        ct_lanes bytes = ct_load16(at);
        CT_RETURN_AT_FIRST(ct_lanes_outside(bytes | 0x20, 'a', 'z') &
                           ct_lanes_outside(bytes, '-', '9'));
    }
#endif
    while (ct_is_alpha(*at) || (*at >= '-' && *at <= '9'))
        at++;
    return at;
}

/* The first byte that is `a` or `b`, or is not printable ASCII; with `escapes`, also one that JSON
 * escapes. */
__attribute__((always_inline)) static inline const char *
ct_lines_find_byte(const ct_lines *l, const char *at, char a, char b, bool escapes) {
#ifdef CT_LANES
    for (; at < l->lanes_end; at += 16) {
        ct_lanes bytes = ct_load16(at);
        ct_lanes hits = ct_lanes_outside(bytes, ' ', '~');
        if (a)
            hits |= ct_lanes_of(bytes, a) | ct_lanes_of(bytes, b);
        if (escapes)
            hits |= ct_lanes_escaped_in_json(bytes);
        CT_RETURN_AT_FIRST(hits);
    }
#endif
    while (ct_is_printable(*at) && *at != a && *at != b && !(escapes && ct_is_escaped_in_json(*at)))
        at++;
    return at;
}

/* The first `a` or `b` of the line from `at` on, or else its end. Both are printable, or both 0. */
__attribute__((always_inline)) static inline const char *ct_lines_find(ct_lines *l, const char *at,
                                                                       char a, char b) {
    for (;; at = ct_lines_pass_unusual(l, at)) {
        at = ct_lines_find_byte(l, at, a, b, false);
        if (ct_is_line_end(*at) || ct_is_printable(*at))
            return at;
    }
}

/* The same, and clears `*is_simple` if it passes anything but ASCII that JSON writes as it is. */
__attribute__((always_inline)) static inline const char *
ct_lines_find_in_text(ct_lines *l, const char *at, char a, char b, bool *is_simple) {
    if (*is_simple) {
        at = ct_lines_find_byte(l, at, a, b, true);
        if (ct_is_line_end(*at) || *at == a || *at == b)
            return at;
        *is_simple = false;
    }
    return ct_lines_find(l, at, a, b);
}

#endif
