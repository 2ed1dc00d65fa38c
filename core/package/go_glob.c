#include "package/go_glob.h"

static bool take_byte(ct_str *text, char byte) {
    bool is_next = text->len && text->ptr[0] == byte;
    *text = ct_str_slice(*text, is_next, text->len);
    return is_next;
}

/* A byte that is not UTF-8 counts as one character. */
static uint32_t take_character(ct_str *text) {
    uint32_t code = 0;
    size_t len = ct_utf8_decode(*text, &code);
    *text = ct_str_slice(*text, len ? len : 1, text->len);
    return len ? code : 0xfffd;
}

/* One end of a range in brackets. */
static bool take_bound(ct_str *glob, uint32_t *code) {
    if (!glob->len || glob->ptr[0] == '-' || glob->ptr[0] == ']')
        return false;
    take_byte(glob, '\\');
    if (!glob->len || !ct_utf8_decode(*glob, code))
        return false;
    take_character(glob);
    return true;
}

/* `glob` starts after the `[`. */
static ct_go_match take_class(ct_str *glob, uint32_t code) {
    bool is_negated = take_byte(glob, '^');
    bool is_within = false;
    do {
        uint32_t low = 0;
        if (!take_bound(glob, &low))
            return CT_GO_MALFORMED;
        uint32_t high = low;
        if (take_byte(glob, '-') && !take_bound(glob, &high))
            return CT_GO_MALFORMED;
        is_within |= low <= code && code <= high;
    } while (!take_byte(glob, ']'));
    return is_within != is_negated ? CT_GO_MATCHES : CT_GO_DIFFERS;
}

/* Takes the glob up to its next `*` even after a mismatch, and from `name` what that matches. */
static ct_go_match take_part(ct_str *glob, ct_str *name) {
    bool matches = true;
    while (glob->len && glob->ptr[0] != '*') {
        matches = matches && name->len;
        if (take_byte(glob, '[')) {
            ct_go_match result = take_class(glob, matches ? take_character(name) : 0);
            if (result == CT_GO_MALFORMED)
                return result;
            matches = matches && result == CT_GO_MATCHES;
        } else if (take_byte(glob, '?')) {
            matches = matches && take_character(name) != '/';
        } else if (take_byte(glob, '\\') && !glob->len) {
            return CT_GO_MALFORMED;
        } else {
            matches = matches && take_byte(name, glob->ptr[0]);
            *glob = ct_str_slice(*glob, 1, glob->len);
        }
    }
    return matches ? CT_GO_MATCHES : CT_GO_DIFFERS;
}

ct_go_match ct_go_glob_match(ct_str glob, ct_str name) {
    while (glob.len) {
        bool has_star = false;
        while (take_byte(&glob, '*'))
            has_star = true;
        /* A star takes as little as it can, and never a slash. */
        for (const ct_str part = glob;; name = ct_str_slice(name, 1, name.len)) {
            ct_str rest = name;
            glob = part;
            ct_go_match result = take_part(&glob, &rest);
            if (result == CT_GO_MALFORMED)
                return result;
            if (result == CT_GO_MATCHES && (glob.len || !rest.len)) {
                name = rest;
                break;
            }
            if (!has_star || !name.len || name.ptr[0] == '/')
                return CT_GO_DIFFERS;
        }
    }
    return name.len ? CT_GO_DIFFERS : CT_GO_MATCHES;
}
