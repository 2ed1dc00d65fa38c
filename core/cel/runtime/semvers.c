/* Semantic versions, such as "1.2.3-rc.1+build". */
#include "cel/conversions.h"
#include "cel/runtime/equality.h"

typedef struct version {
    uint64_t numbers[3];
    ct_str prerelease;
} version;

static bool is_numeric(ct_str text) {
    return ct_str_skip(text, 0, ct_is_digit) == text.len;
}

static bool is_in_identifier(char c) {
    return ct_is_digit(c) || ct_is_alpha(c) || c == '-';
}

static bool parse_number(ct_arena *arena, ct_str text, uint64_t *number) {
    if (text.len > strlen("18446744073709551615") || (text.len > 1 && text.ptr[0] == '0'))
        return false;
    ct_cel_value value = ct_cel_convert(arena, ct_cel_string(text), CT_CEL_UINT);
    *number = value.natural;
    return !ct_cel_has_failed(value);
}

/* Takes the identifiers after the first `mark` off the end of the text. */
static bool take_identifiers(ct_arena *arena, ct_str *text, char mark, ct_str *all) {
    size_t len = text->len;
    *all = *text;
    *text = ct_str_cut(all, mark);
    if (text->len == len)
        return true;
    ct_str rest = *all;
    do {
        ct_str each = ct_str_cut(&rest, '.');
        if (!each.len || ct_str_skip(each, 0, is_in_identifier) < each.len ||
            (mark == '-' && is_numeric(each) && !parse_number(arena, each, &(uint64_t){0})))
            return false;
    } while (rest.len);
    return !ct_str_ends(*all, ".");
}

/* A lenient parse allows a `v`, leading zeros, and the want of a minor or a patch number. */
static bool parse(ct_arena *arena, ct_str text, bool is_lenient, version *v) {
    *v = (version){0};
    if (is_lenient)
        ct_str_take(&text, "v");
    for (size_t i = 0; i < CT_LENGTH(v->numbers); i++) {
        bool is_last = i == 2 || !ct_str_has(text, ".");
        ct_str part = is_last ? text : ct_str_cut(&text, '.');
        bool lacks_zero = is_lenient && part.len > 1 && !ct_is_digit(part.ptr[0]);
        while (is_lenient && part.len > 1 && part.ptr[0] == '0' && ct_is_digit(part.ptr[1]))
            part = ct_str_from(part, 1);
        if (i == 2 && !(take_identifiers(arena, &part, '+', &(ct_str){0}) &&
                        take_identifiers(arena, &part, '-', &v->prerelease)))
            return false;
        if ((part.len || !lacks_zero) && !parse_number(arena, part, &v->numbers[i]))
            return false;
        if (is_last)
            return i == 2 || is_lenient;
    }
    return false;
}

/* Numbers come before words. A number has no leading zero, so the longer is the greater. */
static int compare_identifiers(ct_str a, ct_str b) {
    if (is_numeric(a) != is_numeric(b))
        return is_numeric(a) ? -1 : 1;
    int order = is_numeric(a) && a.len != b.len ? CT_ORDER(a.len, b.len) : ct_str_compare(a, b);
    return CT_ORDER(order, 0);
}

ct_cel_value ct_cel_semver_compare(ct_cel_run *run, ct_cel_value left, ct_cel_value right) {
    version a = *(const version *)left.object;
    version b = *(const version *)right.object;
    ct_cel_spend(run, a.prerelease.len + b.prerelease.len, 0);
    int order = 0;
    for (size_t i = 0; !order && i < CT_LENGTH(a.numbers); i++)
        order = CT_ORDER(a.numbers[i], b.numbers[i]);
    order = order ? order : CT_ORDER(!a.prerelease.len, !b.prerelease.len);
    while (!order && a.prerelease.len && b.prerelease.len)
        order = compare_identifiers(ct_str_cut(&a.prerelease, '.'), ct_str_cut(&b.prerelease, '.'));
    return ct_cel_int(order ? order : CT_ORDER(a.prerelease.len, b.prerelease.len));
}

/* The variant says whether it only tests. */
static ct_cel_value make(const ct_cel_args *args) {
    version v;
    if (!ct_cel_spend(args->run, args->at[0].text.len, 4 * args->at[0].text.len))
        return ct_cel_exhausted();
    bool is_valid =
        parse(args->arena, args->at[0].text, args->count == 2 && args->at[1].integer, &v);
    if (args->variant)
        return ct_cel_bool(is_valid);
    return is_valid ? CT_CEL_OBJECT_OF(args, SEMVER, v)
                    : ct_cel_error("a string is not a semantic version");
}

static ct_cel_value number_of(const ct_cel_args *args) {
    return ct_cel_int((int64_t)((const version *)args->at[0].object)->numbers[args->variant]);
}

const ct_cel_binding ct_cel_semver_functions[] = {{"semver", make, false}, {"isSemver", make, true},
                                                  {"major", number_of, 0}, {"minor", number_of, 1},
                                                  {"patch", number_of, 2}, {0}};
