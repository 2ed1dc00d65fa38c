#include "cel/conversions.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

/* Seconds from 1970 to the years 1 and 10000, between which a timestamp must lie. */
static const int64_t first_second = -62135596800;
static const int64_t last_second = 253402300799;

static const char *after_sign(const char *text) {
    return text + (*text == '+' || *text == '-');
}

static size_t count_digits(const char *text) {
    return strspn(text, "0123456789");
}

static bool is_integer(const char *text, bool is_signed) {
    const char *digits = is_signed ? after_sign(text) : text;
    if (!*digits || digits[count_digits(digits)])
        return false;
    errno = 0;
    uint64_t value = strtoull(digits, NULL, 10);
    return !errno && (!is_signed || value <= (uint64_t)INT64_MAX + (*text == '-'));
}

/* Go's syntax is strtod's but for leading space, and underscores, which are let pass. */
static bool is_real(const char *text) {
    char *end = NULL;
    double value = strtod(text, &end);
    bool overflows = isinf(value) && (*after_sign(text) | 0x20) != 'i';
    return *end == '_' || (end != text && !*end && (unsigned char)*text > ' ' && !overflows);
}

/* As in "1h30m" or "-1.5s". */
static bool is_duration(const char *text) {
    static const struct {
        const char *name;
        double nanoseconds;
    } units[] = {{"ns", 1},   {"us", 1e3}, {"\xc2\xb5s", 1e3}, {"\xce\xbcs", 1e3},
                 {"ms", 1e6}, {"s", 1e9},  {"m", 60e9},        {"h", 3600e9}};
    text = after_sign(text);
    if (strcmp(text, "0") == 0)
        return true;
    double total = 0;
    do {
        size_t whole = count_digits(text);
        size_t fraction = text[whole] == '.' ? count_digits(text + whole + 1) : 0;
        const char *unit = text + whole + (text[whole] == '.') + fraction;
        ct_str name = {unit, strcspn(unit, ".0123456789")};
        size_t i = 0;
        while (i < CT_LENGTH(units) && !ct_str_is(name, units[i].name))
            i++;
        if (i == CT_LENGTH(units) || whole + fraction == 0)
            return false;
        total += strtod(text, NULL) * units[i].nanoseconds;
        text = unit + name.len;
    } while (*text);
    return total <= 0x1.00000001p63;
}

/* Takes a number of exactly so many digits, and the byte `then` unless that is NUL. */
static bool take_number(const char **text, size_t digits, int least, int most, char then,
                        int *value) {
    if (count_digits(*text) < digits || (then && (*text)[digits] != then))
        return false;
    *value = 0;
    for (size_t i = 0; i < digits; i++)
        *value = *value * 10 + *(*text)++ - '0';
    *text += then != '\0';
    return *value >= least && *value <= most;
}

static int days_in(int month, int year) {
    if (month == 2)
        return year % 4 == 0 && (year % 100 || year % 400 == 0) ? 29 : 28;
    return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

/* RFC 3339 as Go reads it, with an hour of one digit and a comma before a fraction. A time that
 * only its zone puts out of range is let pass. */
static bool is_timestamp(const char *text) {
    int year = 0;
    int month = 0;
    int other = 0;
    if (!take_number(&text, 4, 0, 9999, '-', &year) || !take_number(&text, 2, 1, 12, '-', &month) ||
        !take_number(&text, 2, 1, days_in(month, year), 'T', &other) ||
        !take_number(&text, count_digits(text) == 1 ? 1 : 2, 0, 23, ':', &other) ||
        !take_number(&text, 2, 0, 59, ':', &other) || !take_number(&text, 2, 0, 59, 0, &other))
        return false;
    if ((*text == '.' || *text == ',') && ct_is_digit(text[1]))
        text += 1 + count_digits(text + 1);
    if (strcmp(text, "Z") == 0)
        return year > 0;
    const char *zone = after_sign(text);
    return zone != text && take_number(&zone, 2, 0, 24, ':', &other) &&
           take_number(&zone, 2, 0, 60, 0, &other) && !*zone;
}

static bool string_converts(const char *text, ct_cel_kind to) {
    static const char *const booleans[] = {"1", "t", "T",     "true",  "True",  "TRUE", "0",
                                           "f", "F", "false", "False", "FALSE", NULL};
    switch (to) {
    case CT_CEL_BOOL:
        return ct_str_among(ct_str_of(text), booleans);
    case CT_CEL_DOUBLE:
        return is_real(text);
    case CT_CEL_DURATION:
        return is_duration(text);
    case CT_CEL_TIMESTAMP:
        return is_timestamp(text);
    default:
        return is_integer(text, to == CT_CEL_INT);
    }
}

static bool is_utf8(ct_str bytes) {
    uint32_t code = 0;
    for (size_t len = 1; len && bytes.len; bytes = ct_str_from(bytes, len))
        len = ct_utf8_decode(bytes, &code);
    return !bytes.len;
}

static bool converts(ct_arena *arena, const ct_cel_expr *literal, ct_cel_kind to) {
    int64_t integer = (int64_t)literal->integer;
    switch (literal->kind) {
    case CT_CEL_STRING:
        return to == CT_CEL_BYTES || (!memchr(literal->text.ptr, '\0', literal->text.len) &&
                                      string_converts(ct_arena_copy(arena, literal->text), to));
    case CT_CEL_BYTES:
        return to == CT_CEL_STRING && is_utf8(literal->text);
    case CT_CEL_INT:
        if (to == CT_CEL_TIMESTAMP)
            return integer >= first_second && integer <= last_second;
        return to == CT_CEL_STRING || to == CT_CEL_DOUBLE || (to == CT_CEL_UINT && integer >= 0);
    case CT_CEL_UINT:
        return to == CT_CEL_STRING || to == CT_CEL_DOUBLE || (to == CT_CEL_INT && integer >= 0);
    case CT_CEL_DOUBLE:
        return to == CT_CEL_STRING || (to == CT_CEL_INT && fabs(literal->real) < 0x1p63) ||
               (to == CT_CEL_UINT && literal->real >= 0 && literal->real < 0x1p64);
    default:
        return to == CT_CEL_STRING && literal->kind == CT_CEL_BOOL;
    }
}

static bool is_whole(ct_cel_kind kind) {
    return kind == CT_CEL_INT || kind == CT_CEL_UINT;
}

static bool is_text(ct_cel_kind kind) {
    return kind == CT_CEL_STRING || kind == CT_CEL_BYTES;
}

ct_answer ct_cel_convert(ct_arena *arena, ct_cel_expr *literal, ct_cel_kind to) {
    ct_cel_kind from = literal->kind;
    if (from != to && !converts(arena, literal, to))
        return CT_NO;
    literal->kind = to;
    if (is_whole(from) && to == CT_CEL_STRING) {
        bool is_negative = from == CT_CEL_INT && (int64_t)literal->integer < 0;
        unsigned long long magnitude = is_negative ? 0 - literal->integer : literal->integer;
        literal->text = ct_str_printf(arena, "%s%llu", is_negative ? "-" : "", magnitude);
    } else if (from == CT_CEL_DOUBLE && to == CT_CEL_STRING) {
        /* Go writes more digits, which makes no text convert that this one would not. */
        literal->text = ct_str_printf(arena, "%g", literal->real);
    } else if (from == CT_CEL_STRING && is_whole(to)) {
        literal->integer = strtoull(ct_arena_copy(arena, literal->text), NULL, 10);
    } else if (from != to && !(is_whole(from) && is_whole(to)) && !(is_text(from) && is_text(to))) {
        return CT_UNSURE;
    }
    return CT_YES;
}
