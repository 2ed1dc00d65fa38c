/* Quantities such as "1.5Gi". The server keeps one as an int64 with a power of ten if it can, and
 * else as a decimal of any length. A rule can tell which, for only the first may be an integer. */
#include "cel/conversions.h"
#include "cel/runtime/equality.h"

#include <math.h>

__extension__ typedef __int128 wide;

enum { NANO = -9, MOST_SMALL_DIGITS = 18 };

/* Its value is `digits` times ten to the `power`. An arena aligns to eight bytes only. */
typedef struct __attribute__((packed, aligned(8))) quantity {
    wide digits;
    int64_t power;
    bool is_long;     /* the server keeps it as a decimal */
    bool is_too_long; /* for `digits`, so its value is not known */
} quantity;

static ct_cel_value too_long(void) {
    return ct_cel_unsure("it computes with a quantity of more than 36 digits");
}

static wide magnitude(wide digits) {
    return digits < 0 ? -digits : digits;
}

static bool is_int64(wide digits) {
    return digits >= INT64_MIN && digits <= INT64_MAX;
}

/* Multiplies by `base` so many times. */
static void raise_digits(quantity *q, int base, int64_t times) {
    const wide most = (wide)1000000000000000000 * 1000000000000000000;
    for (; times > 0 && q->digits && !q->is_too_long; times--) {
        q->is_too_long = magnitude(q->digits) >= most / base;
        q->digits *= q->is_too_long ? 1 : base;
    }
}

/* Writes it with another power of ten. A higher one rounds away from zero. */
static void set_power(quantity *q, int64_t power) {
    raise_digits(q, 10, q->power - power);
    for (; q->power < power && magnitude(q->digits) > 1; q->power++)
        q->digits = (q->digits + (q->digits < 0 ? -9 : 9)) / 10;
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
        q->digits += q->is_too_long ? 0 : digits.ptr[i] - '0';
    }
}

/* A long quantity is rounded up to nanos, and a binary one is capped at the largest int64. */
static void round_long(quantity *q, bool is_binary) {
    if (q->digits)
        set_power(q, NANO);
    if (is_binary && !q->is_too_long && q->digits > (wide)INT64_MAX * 1000000000)
        *q = (quantity){.digits = INT64_MAX, .is_long = true};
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
    q->digits = is_negative ? -q->digits : q->digits;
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
        return ct_cel_int(a.is_too_long ? CT_ORDER(a.digits, 0) : CT_ORDER(0, b.digits));
    return ct_cel_int(CT_ORDER(a.digits, b.digits));
}

/* The variant is the order that is tested for, or 0 to give the order. Versions have these too. */
static ct_cel_value compare(const ct_cel_args *args) {
    ct_cel_value order = args->at[0].kind == CT_CEL_SEMVER
                             ? ct_cel_semver_compare(args->run, args->at[0], args->at[1])
                             : ct_cel_quantity_compare(args->at[0], args->at[1]);
    return args->variant && !ct_cel_has_failed(order) ? ct_cel_bool(order.integer == args->variant)
                                                      : order;
}

/* The variant is the sign of the second operand. */
static ct_cel_value add(const ct_cel_args *args) {
    quantity a = *(const quantity *)args->at[0].object;
    quantity b = args->at[1].kind == CT_CEL_INT ? (quantity){.digits = args->at[1].integer}
                                                : *(const quantity *)args->at[1].object;
    b.digits *= args->variant;
    if (!a.is_long && !b.is_long && (!a.digits || !b.digits)) {
        a = b.digits ? b : a;
    } else {
        align(&a, &b);
        a.is_long |= b.is_long || !is_int64(a.digits) || !is_int64(b.digits) ||
                     !is_int64(a.digits + b.digits);
        a.digits += b.digits;
        a.is_too_long |= b.is_too_long || magnitude(a.digits) >> 120;
    }
    a.digits = a.is_too_long ? 1 : a.digits;
    ct_cel_value sum = CT_CEL_OBJECT_OF(args, QUANTITY, a);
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
    return is_integer ? ct_cel_int((int64_t)q.digits)
                      : ct_cel_error("a quantity is not an integer");
}

static ct_cel_value as_double(const ct_cel_args *args) {
    const quantity *q = args->at[0].object;
    double scale = pow(10, fabs((double)q->power));
    return q->is_too_long ? too_long()
                          : ct_cel_double((double)q->digits * (q->power < 0 ? 1 / scale : scale));
}

static ct_cel_value sign(const ct_cel_args *args) {
    const quantity *q = args->at[0].object;
    return q->is_too_long ? too_long() : ct_cel_int(CT_ORDER(q->digits, 0));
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
