/* The template functions that choose, compare and count. */
#include "package/call.h"

#include <math.h>

/* The first argument whose truth is the variant, or else the last. One whose truth is in doubt may
 * be that, but if a later one surely is, so is the truth of the result. */
static ct_datum *first_that_is(ct_call *c) {
    ct_datum *maybe = NULL;
    for (size_t i = 0;; i++) {
        ct_datum *arg = c->args.at[i];
        bool is_sure = !ct_datum_doubt(arg);
        bool decides = is_sure && ct_datum_is_true(arg) == c->variant;
        if (decides && (!maybe || !c->variant || (arg->type == CT_BOOL && maybe->type == CT_BOOL)))
            return arg;
        if (decides || !is_sure || i + 1 == c->args.len)
            maybe = maybe ? ct_frame_either(c->frame, maybe, arg) : arg;
        if (decides || i + 1 == c->args.len)
            return maybe;
    }
}

static ct_datum *by_default(ct_call *c) {
    if (c->args.len == 1)
        return c->args.at[0];
    ct_datum *given = c->args.at[1];
    /* A map whose keys are in doubt is at worst the empty one that most defaults are. */
    if (given->doubt || (ct_datum_doubt(given) && ct_datum_is_true(c->args.at[0])))
        return ct_frame_either(c->frame, given, c->args.at[0]);
    return ct_datum_is_true(given) || ct_datum_doubt(given) ? given : c->args.at[0];
}

static ct_datum *ternary(ct_call *c) {
    if (ct_datum_doubt(c->args.at[2]))
        return ct_frame_either(c->frame, c->args.at[0], c->args.at[1]);
    return c->args.at[!ct_datum_is_true(c->args.at[2])];
}

static ct_datum *last_argument(ct_call *c) {
    return c->args.at[c->args.len - 1];
}

static ct_datum *is_empty(ct_call *c) {
    return ct_datum_bool(c->store, !ct_datum_is_true(ct_call_arg(c, 0)));
}

enum { LESS = 1, SAME = 2, MORE = 4 };

static int order_of(ct_call *c, size_t index) {
    const ct_datum *a = ct_call_arg(c, 0);
    const ct_datum *b = ct_call_arg(c, index);
    int order = a->type != b->type     ? CT_ORDER(a->type, b->type)
                : a->type == CT_NUMBER ? CT_ORDER(ct_datum_as_number(a), ct_datum_as_number(b))
                                       : ct_str_compare(ct_call_text(c, 0), ct_call_text(c, index));
    return order < 0 ? LESS : order > 0 ? MORE : SAME;
}

/* `eq` takes any number of candidates. */
static ct_datum *compare(ct_call *c) {
    bool holds = false;
    for (size_t i = 1; i < c->args.len; i++)
        holds |= (order_of(c, i) & c->variant) != 0;
    return ct_datum_bool(c->store, holds);
}

static const char *kind_name(ct_type type, bool as_go_type) {
    static const char *const kinds[] = {"invalid", "bool", "float64", "string", "slice", "map"};
    static const char *const types[] = {"<nil>",  "bool",           "float64",
                                        "string", "[]interface {}", "map[string]interface {}"};
    return as_go_type ? types[type] : kinds[type];
}

static ct_datum *kind_of(ct_call *c) {
    const ct_datum *arg = c->args.at[c->args.len - 1];
    ct_str name = ct_str_of(arg->is_integer ? "int" : kind_name(arg->type, c->variant));
    c->doubt = arg->doubt;
    ct_str wanted = c->args.len > 1 ? ct_call_text(c, 0) : name;
    if (arg->is_integer && c->args.len > 1 && ct_str_starts(wanted, "int"))
        c->doubt = ct_frame_doubt(c->frame, "crdtrim cannot tell how wide this integer is", 0);
    return c->args.len > 1 ? ct_datum_bool(c->store, ct_str_equal(wanted, name))
                           : ct_datum_string(c->store, name);
}

static ct_datum *calculate(ct_call *c) {
    double result = trunc(ct_call_number(c, 0)) + (c->variant == '1');
    for (size_t i = 1; i < c->args.len; i++) {
        double next = trunc(ct_call_number(c, i));
        if (next == 0 && strchr("/%", c->variant))
            return NULL;
        result = c->variant == '+'   ? result + next
                 : c->variant == '-' ? result - next
                 : c->variant == '*' ? result * next
                 : c->variant == '/' ? trunc(result / next)
                 : c->variant == '%' ? fmod(result, next)
                 : c->variant == '>' ? fmax(result, next)
                                     : fmin(result, next);
    }
    return ct_datum_number(c->store, result);
}

/* Takes up to three numbers and any suffix off the text. Gives how many it took. */
static int take_version(ct_str *rest, int64_t parts[3]) {
    enum { LARGEST = 1000000000 };
    size_t at = ct_str_starts(*rest, "v");
    int count = 0;
    parts[0] = parts[1] = parts[2] = 0;
    for (; count < 3 && at < rest->len && ct_is_digit(rest->ptr[at]); count++) {
        for (; at < rest->len && ct_is_digit(rest->ptr[at]); at++)
            parts[count] = parts[count] % LARGEST * 10 + rest->ptr[at] - '0';
        at += at < rest->len && rest->ptr[at] == '.';
    }
    *rest = ct_str_from(*rest, at);
    return count;
}

/* Takes one comparison off the constraint, such as ">= 1.21-0". */
static ct_answer take_comparison(ct_str *rest, const int64_t version[3]) {
    size_t len = 0;
    while (len < rest->len && strchr("<>=!^~", rest->ptr[len]))
        len++;
    ct_str sign = ct_str_slice(*rest, 0, len);
    *rest = ct_str_trim(ct_str_from(*rest, len));
    int64_t bound[3];
    int count = take_version(rest, bound);
    bool is_early = ct_str_starts(*rest, "-");
    while (rest->len && !strchr(" ,", rest->ptr[0]))
        *rest = ct_str_from(*rest, 1);
    int at = 0;
    while (at < count && version[at] == bound[at])
        at++;
    int order = at < count ? (version[at] < bound[at] ? LESS : MORE) : SAME;
    order = order == SAME && is_early && count == 3 ? MORE : order;
    int fixed = ct_str_is(sign, "^") ? 1 : count < 2 ? 1 : 2;
    if (!count || (ct_str_is(sign, "^") && !bound[0]))
        return CT_UNSURE;
    if (ct_str_is(sign, "^") || ct_str_is(sign, "~"))
        return order != LESS && at >= fixed ? CT_YES : CT_NO;
    int wanted = ct_str_is(sign, "!=")
                     ? LESS | MORE
                     : (ct_str_has(sign, "<") ? LESS : 0) | (ct_str_has(sign, ">") ? MORE : 0) |
                           (!len || ct_str_has(sign, "=") ? SAME : 0);
    return order & wanted ? CT_YES : CT_NO;
}

/* For a version without a suffix, and comparisons that must all hold. */
static ct_datum *compare_versions(ct_call *c) {
    ct_str constraint = ct_str_trim(ct_call_text(c, 0));
    ct_str text = ct_call_text(c, 1);
    int64_t version[3];
    if (!take_version(&text, version) || text.len)
        return NULL;
    bool holds = true;
    while (constraint.len) {
        ct_answer answer = take_comparison(&constraint, version);
        if (answer == CT_UNSURE)
            return NULL;
        holds &= answer == CT_YES;
        constraint = ct_str_trim(ct_str_from(constraint, constraint.len > 0));
    }
    return ct_datum_bool(c->store, holds);
}

const ct_function ct_logic_functions[] = {
    {"and", first_that_is, 1, false},
    {"or", first_that_is, 1, true},
    {"coalesce", first_that_is, 1, true},
    {"default", by_default, 1, 0},
    {"ternary", ternary, 3, 0},
    {"required", last_argument, 2, 0},
    {"not", is_empty, 1, 0},
    {"empty", is_empty, 1, 0},
    {"eq", compare, 2, SAME},
    {"deepEqual", compare, 2, SAME},
    {"ne", compare, 2, LESS | MORE},
    {"lt", compare, 2, LESS},
    {"le", compare, 2, LESS | SAME},
    {"gt", compare, 2, MORE},
    {"ge", compare, 2, MORE | SAME},
    {"kindIs", kind_of, 2, false},
    {"kindOf", kind_of, 1, false},
    {"typeIs", kind_of, 2, true},
    {"typeOf", kind_of, 1, true},
    {"int", calculate, 1, '+'},
    {"int64", calculate, 1, '+'},
    {"atoi", calculate, 1, '+'},
    {"add", calculate, 1, '+'},
    {"add1", calculate, 1, '1'},
    {"sub", calculate, 2, '-'},
    {"mul", calculate, 1, '*'},
    {"div", calculate, 2, '/'},
    {"mod", calculate, 2, '%'},
    {"max", calculate, 1, '>'},
    {"min", calculate, 1, '<'},
    {"semverCompare", compare_versions, 2, 0},
    {0},
};
