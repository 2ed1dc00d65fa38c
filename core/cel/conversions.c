#include "cel/conversions.h"

#include "base/real.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Seconds from 1970 to the years 1 and 10000. */
static const int64_t first_second = -62135596800;
static const int64_t last_second = 253402300799;

static ct_cel_value timestamp(ct_time time) {
    if (time.seconds < first_second || time.seconds > last_second)
        return ct_cel_error("a timestamp is out of range");
    return (ct_cel_value){.kind = CT_CEL_TIMESTAMP, .time = time};
}

ct_cel_value ct_cel_time_after(ct_time time, int64_t nanos) {
    /* A second is borrowed, so that the fraction is never negative. */
    int64_t fraction = CT_NANOS_PER_SECOND + time.nanos + nanos % CT_NANOS_PER_SECOND;
    time.seconds += nanos / CT_NANOS_PER_SECOND + fraction / CT_NANOS_PER_SECOND - 1;
    time.nanos = (int32_t)(fraction % CT_NANOS_PER_SECOND);
    return timestamp(time);
}

static const char *after_sign(const char *text) {
    return text + (*text == '+' || *text == '-');
}

static ct_cel_value parse_integer(const char *text, ct_cel_kind to) {
    const char *digits = to == CT_CEL_INT ? after_sign(text) : text;
    char *end = NULL;
    errno = 0;
    int64_t value = to == CT_CEL_INT ? strtoll(text, &end, 10) : (int64_t)strtoull(text, &end, 10);
    return !ct_is_digit(*digits) || *end || errno ? ct_cel_error("a string is not an integer")
                                                  : ct_cel_whole(to, value);
}

/* Go's syntax is narrower than strtod's, but for underscores between digits. */
static ct_cel_value parse_real(const char *text) {
    char *end = NULL;
    double value = strtod(text, &end);
    const char *digits = after_sign(text);
    if (*end == '_' || ((*end | 0x20) == 'x' && end[1] == '_'))
        return ct_cel_unsure("it reads a number with underscores");
    bool overflows = isinf(value) && (*digits | 0x20) != 'i';
    bool is_odd_nan = isnan(value) && strlen(text) != strlen("nan");
    bool lacks_power = strpbrk(text, "xX") && !strpbrk(text, "pP");
    if (end == text || *end || (unsigned char)*text <= ' ' || overflows || is_odd_nan ||
        lacks_power)
        return ct_cel_error("a string is not a number");
    return ct_cel_double(value);
}

static ct_cel_value parse(ct_arena *arena, ct_str text, ct_cel_kind to) {
    ct_time time = {0};
    int64_t nanos = 0;
    switch (to) {
    case CT_CEL_BYTES:
        return ct_cel_text(to, text);
    case CT_CEL_BOOL:
        if (ct_str_among(text, CT_WORDS("1", "t", "T", "true", "True", "TRUE")))
            return ct_cel_bool(true);
        return ct_str_among(text, CT_WORDS("0", "f", "F", "false", "False", "FALSE"))
                   ? ct_cel_bool(false)
                   : ct_cel_error("a string is not a bool");
    case CT_CEL_DURATION:
        return ct_duration_parse(text, &nanos) ? ct_cel_whole(to, nanos)
                                               : ct_cel_error("a string is not a duration");
    case CT_CEL_TIMESTAMP:
        return ct_time_parse(text, &time) ? timestamp(time)
                                          : ct_cel_error("a string is not a timestamp");
    default: {
        const char *copy = ct_arena_copy(arena, text);
        copy = strlen(copy) == text.len ? copy : "";
        return to == CT_CEL_DOUBLE ? parse_real(copy) : parse_integer(copy, to);
    }
    }
}

static bool is_utf8(ct_str bytes) {
    uint32_t code = 0;
    for (size_t len = 1; len && bytes.len; bytes = ct_str_from(bytes, len))
        len = ct_utf8_decode(bytes, &code);
    return !bytes.len;
}

static ct_cel_value spell(ct_arena *arena, ct_cel_value value) {
    switch (value.kind) {
    case CT_CEL_BOOL:
        return ct_cel_string(ct_str_of(value.integer ? "true" : "false"));
    case CT_CEL_INT:
        return ct_cel_string(ct_str_printf(arena, "%" PRId64, value.integer));
    case CT_CEL_UINT:
        return ct_cel_string(ct_str_printf(arena, "%" PRIu64, value.natural));
    case CT_CEL_DOUBLE:
        return ct_cel_string(ct_real_spell(arena, value.real, CT_REAL_GENERAL));
    case CT_CEL_BYTES:
        return is_utf8(value.text) ? ct_cel_string(value.text)
                                   : ct_cel_error("bytes are not UTF-8");
    case CT_CEL_TIMESTAMP:
        return ct_cel_string(ct_time_show(arena, value.time));
    case CT_CEL_DURATION: {
        int64_t whole = value.integer / CT_NANOS_PER_SECOND;
        double seconds = (double)whole + (double)(value.integer % CT_NANOS_PER_SECOND) / 1e9;
        ct_str number = ct_real_spell(arena, seconds, CT_REAL_DECIMAL);
        return ct_cel_string(ct_str_printf(arena, "%.*ss", CT_FMT(number)));
    }
    default:
        return ct_cel_error("a value cannot be made a string");
    }
}

static ct_cel_value to_integer(ct_cel_value value, ct_cel_kind to) {
    ct_cel_value overflow = ct_cel_error("a number is out of range");
    switch (value.kind) {
    case CT_CEL_INT:
    case CT_CEL_UINT:
        return value.integer >= 0 ? ct_cel_whole(to, value.integer) : overflow;
    case CT_CEL_DOUBLE:
        if (to == CT_CEL_INT)
            return fabs(value.real) < 0x1p63 ? ct_cel_int((int64_t)value.real) : overflow;
        return value.real >= 0 && value.real < 0x1p64
                   ? ct_cel_whole(to, (int64_t)(uint64_t)value.real)
                   : overflow;
    default:
        if (to == CT_CEL_INT && (value.kind == CT_CEL_DURATION || value.kind == CT_CEL_TIMESTAMP))
            return ct_cel_int(value.kind == CT_CEL_DURATION ? value.integer : value.time.seconds);
        return ct_cel_error("a value cannot be made an integer");
    }
}

ct_cel_value ct_cel_convert(ct_arena *arena, ct_cel_value value, ct_cel_kind to) {
    if (value.kind == to || ct_cel_has_failed(value))
        return value;
    if (value.kind == CT_CEL_STRING)
        return parse(arena, value.text, to);
    if (to == CT_CEL_STRING)
        return spell(arena, value);
    if (to == CT_CEL_INT || to == CT_CEL_UINT)
        return to_integer(value, to);
    if (to == CT_CEL_DOUBLE && (value.kind == CT_CEL_INT || value.kind == CT_CEL_UINT))
        return ct_cel_double(value.kind == CT_CEL_INT ? (double)value.integer
                                                      : (double)value.natural);
    if (to == CT_CEL_TIMESTAMP && value.kind == CT_CEL_INT)
        return timestamp((ct_time){.seconds = value.integer});
    return ct_cel_error("a value cannot be converted to that type");
}

ct_cel_value ct_cel_type_name(ct_cel_value type) {
    static const char *const names[CT_CEL_KINDS] = {[CT_CEL_NULL] = "null_type",
                                                    [CT_CEL_BOOL] = "bool",
                                                    [CT_CEL_INT] = "int",
                                                    [CT_CEL_UINT] = "uint",
                                                    [CT_CEL_DOUBLE] = "double",
                                                    [CT_CEL_STRING] = "string",
                                                    [CT_CEL_BYTES] = "bytes",
                                                    [CT_CEL_LIST] = "list",
                                                    [CT_CEL_MAP] = "map",
                                                    [CT_CEL_TYPE] = "type",
                                                    [CT_CEL_DURATION] = "google.protobuf.Duration",
                                                    [CT_CEL_TIMESTAMP] =
                                                        "google.protobuf.Timestamp",
                                                    [CT_CEL_OPTIONAL] = "optional_type",
                                                    [CT_CEL_IP] = "net.IP",
                                                    [CT_CEL_CIDR] = "net.CIDR"};
    return names[type.integer] ? ct_cel_string(ct_str_of(names[type.integer]))
                               : ct_cel_unsure("it reads the name of a type of Kubernetes");
}

bool ct_cel_is_conversion(const ct_cel_expr *expr) {
    return expr->form == CT_EXPR_CALL && expr->count == 1 &&
           ct_str_among(expr->function->name, CT_WORDS("int", "uint", "double", "bool", "string",
                                                       "bytes", "duration", "timestamp", "dyn"));
}
