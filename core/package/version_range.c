#include "package/version_range.h"

enum { PARTS = 3, BITS = 20 };

/* The versions from `low` up to before `low + span`, as their ranks. */
typedef struct stretch {
    int64_t low, span;
    bool is_valid;
} stretch;

static int64_t span_of(int parts) {
    return (int64_t)1 << BITS * (PARTS - parts);
}

/* Takes `1.2.3`, `1.2.x`, `v1` or `*` off the text. */
static stretch take_stretch(ct_str *text) {
    stretch s = {0, span_of(0), true};
    ct_str_take(text, "v");
    for (int part = 1; part <= PARTS && (part == 1 || ct_str_take(text, ".")); part++) {
        if (ct_str_take(text, "*") || ct_str_take(text, "x") || ct_str_take(text, "X"))
            continue;
        int64_t number = 0;
        s.is_valid &= text->len && ct_is_digit(*text->ptr) && s.span == span_of(part - 1);
        for (; text->len && ct_is_digit(*text->ptr); *text = ct_str_from(*text, 1))
            number = CT_MIN(number * 10 + *text->ptr - '0', 1 << BITS);
        s.is_valid &= number < 1 << BITS;
        s.span = span_of(part);
        s.low += number * s.span;
    }
    return s;
}

int64_t ct_version_rank(ct_str version) {
    return take_stretch(&version).low;
}

static bool is_operator(char c) {
    return c && strchr("<>=!~^", c);
}

static bool parts_conditions(char c) {
    return c == ' ' || c == ',';
}

static bool take_condition(ct_str *rest, int64_t rank) {
    ct_str sign = ct_str_slice(*rest, 0, ct_str_skip(*rest, 0, is_operator));
    *rest = ct_str_trim(ct_str_from(*rest, sign.len));
    stretch s = take_stretch(rest);
    if (!s.is_valid || (rest->len && !parts_conditions(*rest->ptr)))
        return false;
    *rest = ct_str_from(*rest, ct_str_skip(*rest, 0, parts_conditions));
    /* `~` fixes the minor version, and `^` the first number that is not 0. */
    int64_t span = s.span;
    if (ct_str_starts(sign, "~"))
        span = CT_MAX(span, span_of(2));
    for (int part = 1; ct_str_is(sign, "^") && part < PARTS; part++)
        span = s.low >= span_of(part) ? CT_MAX(span, span_of(part)) : span;
    bool is_below = rank < s.low;
    bool is_above = rank >= s.low / span * span + span;
    if (ct_str_is(sign, "!="))
        return is_below || is_above;
    if (is_below || is_above)
        return !ct_str_has(sign, "~") && ct_str_has(sign, is_below ? "<" : ">");
    return !ct_str_among(sign, CT_WORDS("<", ">"));
}

bool ct_range_allows(ct_str range, ct_str version) {
    ct_str_take(&version, "v");
    ct_str exact = range;
    ct_str_take(&exact, "v");
    if (ct_str_equal(exact, version))
        return true;
    stretch own = take_stretch(&version);
    while (own.is_valid && (!version.len || *version.ptr == '+') && range.len) {
        ct_str conditions = ct_str_trim(ct_str_cut(&range, '|'));
        bool holds = conditions.len > 0;
        while (holds && conditions.len)
            holds = take_condition(&conditions, own.low);
        if (holds)
            return true;
    }
    return false;
}
