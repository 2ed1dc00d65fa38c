/* Quantities such as "1.5Gi". The server keeps one as an int64 with a power of ten if it can, and
 * else as a decimal of any length. A rule can tell which, for only the first may be an integer. */
#include "cel/conversions.h"
#include "cel/runtime/equality.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { NANO = -9, MOST_SMALL_DIGITS = 18 };
static const int64_t low_range = 100000000000000000;
static const int64_t high_range = 1000000000000000000;

/* An integer of up to 35 digits, of which `low` has the last 17. The parts never differ in sign. */
typedef struct wide {
    int64_t high, low;
} wide;

/* Its value is `digits` times ten to the `power`. */
typedef struct quantity {
    wide digits;
    int64_t power;
    bool is_long;     /* the server keeps it as a decimal */
    bool is_too_long; /* for `digits`, so its value is not known */
} quantity;

static ct_cel_value too_long(void) {
    return ct_cel_unsure("it computes with a quantity of more than 34 digits");
}

static wide wide_of(int64_t high, int64_t low) {
    high += low / low_range;
    low %= low_range;
    int borrow = CT_ORDER(low, 0) == -CT_ORDER(high, 0) ? CT_ORDER(high, 0) : 0;
    return (wide){high - borrow, low + borrow * low_range};
}

static int order_of(wide a, wide b) {
    return a.high != b.high ? CT_ORDER(a.high, b.high) : CT_ORDER(a.low, b.low);
}

static int sign_of(wide digits) {
    return order_of(digits, (wide){0});
}

static wide times(wide digits, int factor) {
    return wide_of(digits.high * factor, digits.low * factor);
}

static bool is_int64(wide digits) {
    return order_of(digits, wide_of(0, INT64_MIN)) >= 0 &&
           order_of(digits, wide_of(0, INT64_MAX)) <= 0;
}

/* Multiplies by `base`, which is at most ten, so many times. */
static void raise_digits(quantity *q, int base, int64_t count) {
    for (; count > 0 && sign_of(q->digits) && !q->is_too_long; count--) {
        q->is_too_long = llabs(q->digits.high) >= high_range / base;
        q->digits = times(q->digits, q->is_too_long ? 1 : base);
    }
}

/* Writes it with another power of ten. A higher one rounds away from zero. */
static void set_power(quantity *q, int64_t power) {
    raise_digits(q, 10, q->power - power);
    for (; q->power < power && (q->digits.high || llabs(q->digits.low) > 1); q->power++) {
        wide up = wide_of(q->digits.high, q->digits.low + (int64_t)9 * sign_of(q->digits));
        q->digits = wide_of(up.high / 10, (up.high % 10 * low_range + up.low) / 10);
    }
    q->power = power;
}

static bool parse_suffix(ct_arena *arena, ct_str suffix, int64_t *tens, int *twos) {
    static const char decimal[] = "num kMGTPE";
    static const char binary[] = "KMGTPE";
    const char *letter = NULL;
    if (suffix.len == 1 && ct_is_alpha(*suffix.ptr) && (letter = strchr(decimal, *suffix.ptr))) {
        *tens = NANO + 3 * (letter - decimal);
    } else if (suffix.len == 2 && suffix.ptr[1] == 'i' && *suffix.ptr &&
               (letter = strchr(binary, *suffix.ptr))) {
        *twos = 10 * (int)(letter - binary + 1);
    } else if (suffix.len) {
        ct_cel_value exponent =
            ct_cel_convert(arena, ct_cel_string(ct_str_from(suffix, 1)), CT_CEL_INT);
        *tens = ct_cel_has_failed(exponent) ? 0 : (int32_t)exponent.integer;
        return (*suffix.ptr | 0x20) == 'e' && !ct_cel_has_failed(exponent);
    }
    return true;
}

static ct_str take_digits(ct_str *text) {
    ct_str digits = ct_str_slice(*text, 0, ct_str_skip(*text, 0, ct_is_digit));
    *text = ct_str_from(*text, digits.len);
    return digits;
}

static void append_digits(quantity *q, ct_str digits) {
    for (size_t i = 0; i < digits.len; i++) {
        raise_digits(q, 10, 1);
        q->digits.low += q->is_too_long ? 0 : digits.ptr[i] - '0';
    }
}

/* A long quantity is rounded up to nanos, and a binary one is capped at the largest int64. */
static void round_long(quantity *q, bool is_binary) {
    if (sign_of(q->digits))
        set_power(q, NANO);
    quantity most = {wide_of(0, INT64_MAX), .is_long = true};
    quantity in_nanos = most;
    set_power(&in_nanos, NANO);
    if (is_binary && !q->is_too_long && order_of(q->digits, in_nanos.digits) > 0)
        *q = most;
}

static bool parse(ct_arena *arena, ct_str text, quantity *q) {
    *q = (quantity){0};
    if (!text.len)
        return false;
    bool is_negative = ct_str_take(&text, "-");
    if (!is_negative)
        ct_str_take(&text, "+");
    ct_str whole = take_digits(&text);
    ct_str fraction = ct_str_take(&text, ".") ? take_digits(&text) : CT_STR("");
    bool has_digits = whole.len || fraction.len;
    while (ct_str_take(&whole, "0"))
        continue;
    int64_t tens = 0;
    int twos = 0;
    if (!parse_suffix(arena, text, &tens, &twos))
        return false;
    append_digits(q, whole);
    append_digits(q, fraction);
    raise_digits(q, 2, twos);
    q->power = tens - (int64_t)fraction.len;
    size_t length = CT_MAX(whole.len, 1);
    q->is_long = twos ? fraction.len || length + (size_t)twos * 3 / 10 > 14
                      : length + fraction.len > MOST_SMALL_DIGITS || q->power < NANO;
    if (q->is_long)
        round_long(q, twos > 0);
    q->digits = times(q->digits, is_negative ? -1 : 1);
    return has_digits || !q->is_long;
}

static ct_cel_value make(const ct_cel_args *args) {
    quantity q;
    if (!parse(args->arena, args->at[0].text, &q))
        return ct_cel_error("a string is not a quantity");
    return CT_CEL_OBJECT_OF(args, QUANTITY, q);
}

static ct_cel_value is_valid(const ct_cel_args *args) {
    return ct_cel_bool(parse(args->arena, args->at[0].text, &(quantity){0}));
}

static void align(quantity *a, quantity *b) {
    int64_t power = CT_MIN(a->power, b->power);
    set_power(a, power);
    set_power(b, power);
}

ct_cel_value ct_cel_quantity_compare(ct_cel_value left, ct_cel_value right) {
    quantity a = *(const quantity *)left.object;
    quantity b = *(const quantity *)right.object;
    if (a.is_too_long || b.is_too_long)
        return too_long();
    align(&a, &b);
    /* The one that has grown too long is the further from zero. */
    if (a.is_too_long || b.is_too_long)
        return ct_cel_int(a.is_too_long ? sign_of(a.digits) : -sign_of(b.digits));
    return ct_cel_int(order_of(a.digits, b.digits));
}

/* The variant is the order that is tested for, or 0 to give the order. Versions have these too. */
static ct_cel_value compare(const ct_cel_args *args) {
    ct_cel_value order = args->at[0].kind == CT_CEL_SEMVER
                             ? ct_cel_semver_compare(args->run, args->at[0], args->at[1])
                             : ct_cel_quantity_compare(args->at[0], args->at[1]);
    return args->variant && !ct_cel_has_failed(order) ? ct_cel_bool(order.integer == args->variant)
                                                      : order;
}

static quantity sum_of(quantity a, quantity b) {
    if (!a.is_long && !b.is_long && (!sign_of(a.digits) || !sign_of(b.digits)))
        return sign_of(b.digits) ? b : a;
    align(&a, &b);
    wide total = wide_of(a.digits.high + b.digits.high, a.digits.low + b.digits.low);
    a.is_long |= b.is_long || !is_int64(a.digits) || !is_int64(b.digits) || !is_int64(total);
    a.is_too_long |= b.is_too_long || llabs(total.high) >= high_range;
    a.digits = a.is_too_long ? wide_of(0, 1) : total;
    return a;
}

/* The variant is the sign of the second operand. */
static ct_cel_value add(const ct_cel_args *args) {
    quantity a = *(const quantity *)args->at[0].object;
    quantity b = args->at[1].kind == CT_CEL_INT
                     ? (quantity){.digits = wide_of(0, args->at[1].integer)}
                     : *(const quantity *)args->at[1].object;
    /* The server first tries with int64s, of which the least stays as it is when it is negated. */
    if (order_of(b.digits, wide_of(0, INT64_MIN)) || sum_of(a, b).is_long) {
        b.digits = times(b.digits, args->variant);
        b.is_long |= !is_int64(b.digits);
    }
    ct_cel_value sum = CT_CEL_OBJECT_OF(args, QUANTITY, (quantity[]){sum_of(a, b)});
    sum.is_built = true;
    return sum;
}

/* The variant says whether it only tests. */
static ct_cel_value as_integer(const ct_cel_args *args) {
    quantity q = *(const quantity *)args->at[0].object;
    bool is_integer = !q.is_long && q.power >= 0;
    set_power(&q, 0);
    is_integer &= !q.is_too_long && is_int64(q.digits);
    if (args->variant)
        return ct_cel_bool(is_integer);
    return is_integer ? ct_cel_int(q.digits.high * low_range + q.digits.low)
                      : ct_cel_error("a quantity is not an integer");
}

static ct_cel_value as_double(const ct_cel_args *args) {
    const quantity *q = args->at[0].object;
    double scale = pow(10, fabs((double)q->power));
    /* By way of text, the digits are rounded only once. */
    ct_cel_spend(args->run, 200, 0);
    const char *text =
        ct_arena_printf(args->arena, "%" PRId64 "%017" PRId64, (int64_t)llabs(q->digits.high),
                        (int64_t)llabs(q->digits.low));
    double digits = sign_of(q->digits) * strtod(text, NULL);
    return q->is_too_long ? too_long() : ct_cel_double(digits * (q->power < 0 ? 1 / scale : scale));
}

static ct_cel_value sign(const ct_cel_args *args) {
    const quantity *q = args->at[0].object;
    return q->is_too_long ? too_long() : ct_cel_int(sign_of(q->digits));
}

const ct_cel_binding ct_cel_quantity_functions[] = {{"quantity", make, 0},
                                                    {"isQuantity", is_valid, 0},
                                                    {"sign", sign, 0},
                                                    {"isInteger", as_integer, true},
                                                    {"asInteger", as_integer, false},
                                                    {"asApproximateFloat", as_double, 0},
                                                    {"add", add, 1},
                                                    {"sub", add, -1},
                                                    {"isLessThan", compare, -1},
                                                    {"isGreaterThan", compare, 1},
                                                    {"compareTo", compare, 0},
                                                    {0}};
