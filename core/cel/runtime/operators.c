/* Operators, size(), and the conversions. */
#include "cel/conversions.h"
#include "cel/runtime/addresses.h"
#include "cel/runtime/equality.h"
#include "cel/runtime/order.h"

#include <math.h>

static ct_cel_value negate(const ct_cel_args *args) {
    return ct_cel_bool(!args->at[0].integer);
}

static ct_cel_value equals(const ct_cel_args *args) {
    const ct_cel_value *at = args->at;
    if (at[0].kind == CT_CEL_STRING && at[1].kind == CT_CEL_STRING)
        return ct_cel_bool(ct_str_same(at[0].text, at[1].text));
    return ct_cel_equal(args->run, at[0], at[1]);
}

/* The server takes an error in the comparison for a difference. */
static ct_cel_value differs(const ct_cel_args *args) {
    ct_cel_value same = equals(args);
    return same.kind == CT_CEL_UNSURE ? same : ct_cel_bool(!ct_cel_is(same, true));
}

enum { BELOW = 1, EQUAL = 2, ABOVE = 4 };

static ct_cel_value compare(const ct_cel_args *args) {
    ct_cel_ordering order = ct_cel_order(args->at[0], args->at[1]);
    if (order == CT_CEL_INCOMPARABLE)
        return ct_cel_error("NaN has no order");
    return ct_cel_bool(args->variant >> (order - CT_CEL_LESS) & 1);
}

static ct_cel_value is_in(const ct_cel_args *args) {
    if (args->at[1].kind == CT_CEL_LIST)
        return ct_cel_contains(args->run, args->at[1], args->at[0]);
    ct_cel_value found;
    bool is_there = ct_cel_find(args->run, args->at[1], args->at[0], &found);
    bool has_failed =
        is_there && (found.kind == CT_CEL_ERROR || args->run->matcher->steps_left < 0);
    return has_failed ? found : ct_cel_bool(is_there);
}

/* The server's set holds the one integer that a double converts to, and not all that equal it. */
static bool is_set_member(ct_cel_value constant, ct_cel_value integer) {
    if (constant.kind == CT_CEL_INT || constant.kind == CT_CEL_UINT)
        return constant.natural == integer.natural &&
               (constant.kind == integer.kind || integer.integer >= 0);
    if (constant.kind != CT_CEL_DOUBLE || constant.real != trunc(constant.real))
        return false;
    double real = constant.real;
    return integer.kind == CT_CEL_INT
               ? real > -0x1p63 && real < 0x1p63 && (int64_t)real == integer.integer
               : real >= 0 && real < 0x1p64 && (uint64_t)real == integer.natural;
}

static ct_cel_value is_in_constants(const ct_cel_args *args) {
    if (ct_cel_lacks_hash(args->at[0]))
        return ct_cel_panic(args->run,
                            "the server cannot look for a value of that type among constants");
    const ct_cel_value *item = &args->at[0];
    const ct_cel_value *list = &args->at[1];
    bool is_integer = item->kind == CT_CEL_INT || item->kind == CT_CEL_UINT;
    if (item->kind != CT_CEL_STRING && !is_integer)
        return ct_cel_contains(args->run, *list, *item);
    ct_cel_spend(args->run, list->count * (is_integer ? 1 : 1 + item->text.len / 16), 0);
    for (size_t i = 0; i < list->count; i++)
        if (is_integer ? is_set_member(list->items[i], *item)
                       : list->items[i].kind == CT_CEL_STRING &&
                             ct_str_same(list->items[i].text, item->text))
            return ct_cel_bool(true);
    return ct_cel_bool(false);
}

static ct_cel_value overflow(void) {
    return ct_cel_error("a number overflows");
}

/* Of ints or of durations. */
static ct_cel_value signed_arithmetic(int sign, ct_cel_value a, int64_t b) {
    bool overflows = false;
    if (sign == '+')
        overflows = __builtin_add_overflow(a.integer, b, &a.integer);
    else if (sign == '-')
        overflows = __builtin_sub_overflow(a.integer, b, &a.integer);
    else if (sign == '*')
        overflows = __builtin_mul_overflow(a.integer, b, &a.integer);
    else if (a.integer == INT64_MIN && b == -1)
        overflows = true;
    else
        a.integer = sign == '/' ? a.integer / b : a.integer % b;
    return overflows ? overflow() : a;
}

static ct_cel_value unsigned_arithmetic(int sign, ct_cel_value a, uint64_t b) {
    bool overflows = false;
    if (sign == '+')
        overflows = __builtin_add_overflow(a.natural, b, &a.natural);
    else if (sign == '-')
        overflows = __builtin_sub_overflow(a.natural, b, &a.natural);
    else if (sign == '*')
        overflows = __builtin_mul_overflow(a.natural, b, &a.natural);
    else
        a.natural = sign == '/' ? a.natural / b : a.natural % b;
    return overflows ? overflow() : a;
}

static double real_arithmetic(int sign, double a, double b) {
    if (sign == '+' || sign == '-')
        return sign == '+' ? a + b : a - b;
    return sign == '*' ? a * b : a / b;
}

/* `other` is a duration, or a time to subtract. */
static ct_cel_value time_arithmetic(int sign, ct_time time, ct_cel_value other) {
    if (other.kind == CT_CEL_TIMESTAMP) {
        ct_cel_value span =
            signed_arithmetic('*', ct_cel_whole(CT_CEL_DURATION, time.seconds - other.time.seconds),
                              CT_NANOS_PER_SECOND);
        return ct_cel_has_failed(span)
                   ? span
                   : signed_arithmetic('+', span, time.nanos - other.time.nanos);
    }
    if (sign == '-' && other.integer == INT64_MIN)
        return overflow();
    return ct_cel_time_after(time, sign == '-' ? -other.integer : other.integer);
}

static ct_cel_value join_texts(const ct_cel_args *args) {
    ct_str a = args->at[0].text;
    ct_str b = args->at[1].text;
    if (!a.len || !b.len)
        return args->at[!a.len];
    if (!ct_cel_spend(args->run, 0, a.len + b.len))
        return ct_cel_exhausted();
    char *both = ct_arena_take(args->arena, a.len + b.len);
    memcpy(both, a.ptr, a.len);
    memcpy(both + a.len, b.ptr, b.len);
    return ct_cel_text(args->at[0].kind, (ct_str){both, a.len + b.len});
}

static ct_cel_value arithmetic(const ct_cel_args *args) {
    int sign = args->variant;
    ct_cel_value a = args->at[0];
    if (args->count == 1)
        return a.kind == CT_CEL_DOUBLE ? ct_cel_double(-a.real)
                                       : signed_arithmetic(sign, ct_cel_int(0), a.integer);
    ct_cel_value b = args->at[1];
    if (a.kind == CT_CEL_DOUBLE)
        return ct_cel_double(real_arithmetic(sign, a.real, b.real));
    if (a.kind == CT_CEL_LIST)
        return ct_cel_concatenate(args->run, a, b);
    if (ct_cel_is_text(a))
        return join_texts(args);
    if (a.kind == CT_CEL_TIMESTAMP || b.kind == CT_CEL_TIMESTAMP)
        return a.kind == CT_CEL_TIMESTAMP ? time_arithmetic(sign, a.time, b)
                                          : time_arithmetic(sign, b.time, a);
    if ((sign == '/' || sign == '%') && !b.integer)
        return ct_cel_error("a number is divided by zero");
    return a.kind == CT_CEL_UINT ? unsigned_arithmetic(sign, a, b.natural)
                                 : signed_arithmetic(sign, a, b.integer);
}

/* Starts from the zero of the overload's type. */
static ct_cel_value sum(const ct_cel_args *args) {
    ct_cel_value terms[2] = {ct_cel_whole(args->overload->result->kind, 0)};
    for (size_t i = 0; i < ct_cel_count(args->at[0]) && !ct_cel_has_failed(terms[0]); i++) {
        terms[1] = ct_cel_item(args->run, args->at[0], i);
        if (terms[1].kind != terms[0].kind)
            return ct_cel_has_failed(terms[1]) ? terms[1] : ct_cel_no_overload();
        terms[0] = arithmetic(&(ct_cel_args){args->run, args->arena, terms, 2, .variant = '+'});
    }
    return terms[0];
}

static ct_cel_value insert_entry(ct_cel_run *run, ct_cel_value map, ct_cel_value key,
                                 ct_cel_value value) {
    ct_cel_value found;
    if (!ct_cel_is_plain(key))
        return ct_cel_unsure("it makes a map whose keys are not plain values");
    if (ct_cel_find(run, map, key, &found))
        return run->matcher->steps_left < 0 ? found : ct_cel_error("a map is given one key twice");
    return ct_cel_add(run, &map, key) && ct_cel_add(run, &map, value) ? map : ct_cel_exhausted();
}

/* Only a loop calls it, on its accumulator. */
static ct_cel_value insert(const ct_cel_args *args) {
    ct_cel_run *run = args->run;
    ct_cel_value map = args->at[0];
    if (args->count == 3)
        return insert_entry(run, map, args->at[1], args->at[2]);
    for (size_t i = 0; i < ct_cel_count(args->at[1]) && !ct_cel_has_failed(map); i++)
        map = insert_entry(run, map, ct_cel_key(run, args->at[1], i),
                           ct_cel_item(run, args->at[1], i));
    return map;
}

static ct_cel_value size(const ct_cel_args *args) {
    ct_cel_value value = args->at[0];
    if (ct_cel_is_text(value))
        return ct_cel_int(
            (int64_t)(value.kind == CT_CEL_BYTES ? value.text.len : ct_utf8_count(value.text)));
    return ct_cel_int((int64_t)ct_cel_count(value));
}

static ct_cel_value type_of(const ct_cel_args *args) {
    if (args->at[0].kind == CT_CEL_PRESERVED)
        return ct_cel_error("a value has no type in the schema");
    return ct_cel_whole(CT_CEL_TYPE, args->at[0].kind);
}

static ct_cel_value convert(const ct_cel_args *args) {
    ct_cel_value value = args->at[0];
    if (args->variant == CT_CEL_DYN)
        return value;
    if (value.kind == CT_CEL_IP || value.kind == CT_CEL_CIDR)
        return ct_cel_string(ct_cel_address_show(args->arena, value));
    /* Spelling a double takes many tries. */
    bool is_slow = args->variant == CT_CEL_STRING &&
                   (value.kind == CT_CEL_DOUBLE || value.kind == CT_CEL_DURATION);
    if (!ct_cel_spend(args->run, is_slow ? 2000 : 50,
                      value.kind == CT_CEL_STRING ? value.text.len : 0))
        return ct_cel_exhausted();
    return ct_cel_convert(args->arena, value, (ct_cel_kind)args->variant);
}

const ct_cel_binding ct_cel_operators[] = {{"!", negate, 0},
                                           {"==", equals, 0},
                                           {"!=", differs, 0},
                                           {"<", compare, BELOW},
                                           {"<=", compare, BELOW | EQUAL},
                                           {">", compare, ABOVE},
                                           {">=", compare, ABOVE | EQUAL},
                                           {"in", is_in, 0},
                                           {"@in_constants", is_in_constants, 0},
                                           {"+", arithmetic, '+'},
                                           {"-", arithmetic, '-'},
                                           {"*", arithmetic, '*'},
                                           {"/", arithmetic, '/'},
                                           {"%", arithmetic, '%'},
                                           {"sum", sum, 0},
                                           {"@insert", insert, 0},
                                           {"size", size, 0},
                                           {"type", type_of, 0},
                                           {"dyn", convert, CT_CEL_DYN},
                                           {"bool", convert, CT_CEL_BOOL},
                                           {"bytes", convert, CT_CEL_BYTES},
                                           {"double", convert, CT_CEL_DOUBLE},
                                           {"duration", convert, CT_CEL_DURATION},
                                           {"int", convert, CT_CEL_INT},
                                           {"string", convert, CT_CEL_STRING},
                                           {"timestamp", convert, CT_CEL_TIMESTAMP},
                                           {"uint", convert, CT_CEL_UINT},
                                           {0}};
