#include "package/go_glob.h"

/* A byte that is not UTF-8 counts as one character. */
static uint32_t take_character(ct_str *text) {
    uint32_t code = 0;
    size_t len = ct_utf8_decode(*text, &code);
    *text = ct_str_from(*text, len ? len : 1);
    return len ? code : 0xfffd;
}

/* One end of a range in brackets. */
static bool take_bound(ct_str *glob, uint32_t *code) {
    if (!glob->len || glob->ptr[0] == '-' || glob->ptr[0] == ']')
        return false;
    ct_str_take(glob, "\\");
    if (!glob->len || !ct_utf8_decode(*glob, code))
        return false;
    take_character(glob);
    return true;
}

/* `glob` starts after the `[`. */
static ct_go_match take_class(ct_str *glob, uint32_t code, bool of_files) {
    bool is_negated = ct_str_take(glob, of_files ? "!" : "^");
    bool is_within = false;
    do {
        uint32_t low = 0;
        if (!take_bound(glob, &low))
            return CT_GO_MALFORMED;
        uint32_t high = low;
        if (ct_str_take(glob, "-") && !take_bound(glob, &high))
            return CT_GO_MALFORMED;
        is_within |= low <= code && code <= high;
    } while (!ct_str_take(glob, "]"));
    return is_within != is_negated ? CT_GO_MATCHES : CT_GO_DIFFERS;
}

/* Takes the glob up to its next `*`, or with `of_files` its next brace, even after a mismatch, and
 * from `name` what that matches. */
static ct_go_match take_part(ct_str *glob, ct_str *name, bool of_files) {
    bool matches = true;
    while (glob->len && glob->ptr[0] != '*' && !(of_files && glob->ptr[0] == '{')) {
        matches = matches && name->len;
        if (ct_str_take(glob, "[")) {
            ct_go_match result = take_class(glob, matches ? take_character(name) : 0, of_files);
            if (result == CT_GO_MALFORMED)
                return result;
            matches = matches && result == CT_GO_MATCHES;
        } else if (ct_str_take(glob, "?")) {
            matches = matches && take_character(name) != '/';
        } else if (ct_str_take(glob, "\\") && !glob->len) {
            return CT_GO_MALFORMED;
        } else {
            matches = matches && name->ptr[0] == glob->ptr[0];
            *name = ct_str_from(*name, matches);
            *glob = ct_str_from(*glob, 1);
        }
    }
    return matches ? CT_GO_MATCHES : CT_GO_DIFFERS;
}

ct_go_match ct_go_glob_match(ct_str glob, ct_str name) {
    while (glob.len) {
        bool has_star = false;
        while (ct_str_take(&glob, "*"))
            has_star = true;
        /* A star takes as little as it can, and never a slash. */
        for (const ct_str part = glob;; name = ct_str_from(name, 1)) {
            ct_str rest = name;
            glob = part;
            ct_go_match result = take_part(&glob, &rest, false);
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

static bool glob_matches(ct_str glob, ct_str name, int *steps);

/* `glob` follows the opening brace. */
static bool choice_matches(ct_str glob, ct_str name, int *steps) {
    for (ct_str choices = ct_str_cut(&glob, '}'); choices.len;) {
        ct_str choice = ct_str_cut(&choices, ',');
        for (size_t len = 0; len <= name.len; len++)
            if (--*steps < 0 || (glob_matches(choice, ct_str_slice(name, 0, len), steps) &&
                                 glob_matches(glob, ct_str_from(name, len), steps)))
                return true;
    }
    return false;
}

/* `steps` bounds the backtracking. */
static bool glob_matches(ct_str glob, ct_str name, int *steps) {
    ct_go_match part = take_part(&glob, &name, true);
    if (part != CT_GO_MATCHES || !glob.len)
        return part == CT_GO_MALFORMED || (part == CT_GO_MATCHES && !name.len);
    if (ct_str_take(&glob, "{"))
        return choice_matches(glob, name, steps);
    bool crosses = ct_str_take(&glob, "**") || !ct_str_take(&glob, "*");
    for (;; name = ct_str_from(name, 1)) {
        if (--*steps < 0 || glob_matches(glob, name, steps))
            return true;
        if (!name.len || (name.ptr[0] == '/' && !crosses))
            return false;
    }
}

bool ct_files_glob_matches(ct_str glob, ct_str name) {
    return glob_matches(glob, name, &(int){10000});
}
