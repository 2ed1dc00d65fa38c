/* `'%d of %s'.format([n, name])`, as version 2 of CEL's string library has it. */
#include "base/buf.h"
#include "base/real.h"
#include "cel/conversions.h"
#include "cel/runtime/collections.h"

#include <inttypes.h>
#include <math.h>

enum { DEFAULT_PRECISION = 6, MOST_PRECISION = 100, STEPS_PER_VALUE = 500 };

static ct_cel_value wrong_type(void) {
    return ct_cel_error("a clause of a format string does not take the value that it is given");
}

#define PRINTED(args, ...) ct_cel_string(ct_str_printf((args)->arena, __VA_ARGS__))

/* As Go's `%q`, which escapes what is not printable. */
static ct_cel_value quoted(const ct_cel_args *args, const char *prefix, ct_str text) {
    static const char special[] = "\a\b\f\n\r\t\v\\\"";
    for (size_t i = 0; i < text.len && !args->run->is_message; i++)
        if (text.ptr[i] & 0x80)
            return ct_cel_unsure("it quotes a string that is not ASCII");
    ct_buf out = {0};
    ct_buf_printf(&out, "%s\"", prefix);
    for (size_t i = 0; i < text.len; i++) {
        unsigned char c = (unsigned char)text.ptr[i];
        const char *found = c ? strchr(special, c) : NULL;
        if (found)
            ct_buf_printf(&out, "\\%c", "abfnrtv\\\""[found - special]);
        else if (c < ' ' || c == 0x7f)
            ct_buf_printf(&out, "\\x%02x", c);
        else
            ct_buf_putc(&out, (char)c);
    }
    ct_buf_putc(&out, '"');
    return ct_cel_string(ct_buf_finish(&out, args->arena));
}

static ct_cel_value as_string(const ct_cel_args *args, ct_cel_value value);

/* Within a list or a map, a value is written as a rule would write it. */
static ct_cel_value as_member(const ct_cel_args *args, ct_cel_value value) {
    ct_cel_value text = as_string(args, value);
    if (ct_cel_has_failed(text))
        return text;
    switch (value.kind) {
    case CT_CEL_STRING:
    case CT_CEL_BYTES:
        return quoted(args, value.kind == CT_CEL_BYTES ? "b" : "", text.text);
    case CT_CEL_DOUBLE:
        return isfinite(value.real) ? PRINTED(args, "%.6f", value.real)
                                    : quoted(args, "", text.text);
    case CT_CEL_DURATION:
    case CT_CEL_TIMESTAMP:
        return PRINTED(args, "%s(\"%.*s\")",
                       value.kind == CT_CEL_DURATION ? "duration" : "timestamp", CT_FMT(text.text));
    default:
        return text;
    }
}

typedef struct member {
    ct_str key, value;
} member;

static int by_key(const void *a, const void *b) {
    return ct_str_compare(((const member *)a)->key, ((const member *)b)->key);
}

static ct_cel_value as_collection(const ct_cel_args *args, ct_cel_value collection) {
    bool is_map = collection.kind == CT_CEL_MAP;
    if (ct_cel_lacks_order(args->run, collection))
        return ct_cel_unordered();
    CT_VEC(member) members = {0};
    for (size_t i = 0; i < ct_cel_count(collection); i++) {
        ct_cel_value key = is_map ? as_member(args, ct_cel_key(args->run, collection, i))
                                  : ct_cel_string(CT_STR(""));
        ct_cel_value value = as_member(args, ct_cel_item(args->run, collection, i));
        if (ct_cel_has_failed(key) || ct_cel_has_failed(value))
            return ct_cel_has_failed(key) ? key : value;
        if (!ct_cel_spend(args->run, 0, 2 * (sizeof(member) + key.text.len + value.text.len)))
            return ct_cel_exhausted();
        CT_PUSH(args->arena, members, (member){key.text, value.text});
    }
    CT_SORT(members, by_key);
    ct_buf out = {0};
    ct_buf_puts(&out, is_map ? "{" : "[");
    for (size_t i = 0; i < members.len; i++) {
        ct_buf_printf(&out, "%s%.*s%s", i ? ", " : "", CT_FMT(members.at[i].key),
                      is_map ? ":" : "");
        ct_buf_add(&out, members.at[i].value);
    }
    ct_buf_puts(&out, is_map ? "}" : "]");
    return ct_cel_string(ct_buf_finish(&out, args->arena));
}

static ct_cel_value as_string(const ct_cel_args *args, ct_cel_value value) {
    static const char *const type_names[CT_CEL_KINDS] = {
        [CT_CEL_NULL] = "null_type",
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
        [CT_CEL_TIMESTAMP] = "google.protobuf.Timestamp",
        [CT_CEL_OPTIONAL] = "optional_type",
        [CT_CEL_IP] = "net.IP",
        [CT_CEL_CIDR] = "net.CIDR"};
    if (!ct_cel_spend(args->run, STEPS_PER_VALUE, 32))
        return ct_cel_exhausted();
    if (value.kind == CT_CEL_LIST || value.kind == CT_CEL_MAP)
        return as_collection(args, value);
    if (value.kind == CT_CEL_TYPE && !type_names[value.integer])
        return ct_cel_unsure("it prints the name of a type of Kubernetes");
    if (value.kind == CT_CEL_TYPE || value.kind == CT_CEL_NULL)
        return ct_cel_string(
            ct_str_of(value.kind == CT_CEL_NULL ? "null" : type_names[value.integer]));
    return ct_cel_convert(args->arena, value, CT_CEL_STRING);
}

/* `verb` is b, o, d, x or X. */
static ct_cel_value as_integer(const ct_cel_args *args, ct_cel_value value, char verb) {
    const char *digits = verb == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    unsigned base = verb == 'b' ? 2 : verb == 'o' ? 8 : verb == 'd' ? 10 : 16;
    if (base == 16 && ct_cel_is_text(value)) {
        char *hex = ct_arena_take(args->arena, 2 * value.text.len);
        for (size_t i = 0; i < 2 * value.text.len; i++)
            hex[i] = digits[(unsigned char)value.text.ptr[i / 2] >> (i % 2 ? 0 : 4) & 15];
        return ct_cel_string((ct_str){hex, 2 * value.text.len});
    }
    if (value.kind != CT_CEL_INT && value.kind != CT_CEL_UINT &&
        (value.kind != CT_CEL_BOOL || base != 2))
        return wrong_type();
    bool is_negative = value.kind == CT_CEL_INT && value.integer < 0;
    char text[64];
    size_t start = sizeof text;
    for (uint64_t rest = is_negative ? 0 - value.natural : value.natural;
         rest || start == sizeof text; rest /= base)
        text[--start] = digits[rest % base];
    return PRINTED(args, "%s%.*s", is_negative ? "-" : "", (int)(sizeof text - start),
                   text + start);
}

/* With commas between thousands, as American English has them. */
static ct_cel_value as_fixed(const ct_cel_args *args, double real, int precision) {
    ct_str plain = ct_str_printf(args->arena, "%.*f", precision, fabs(real));
    size_t whole = ct_str_skip(plain, 0, ct_is_digit);
    ct_buf out = {0};
    ct_buf_puts(&out, real < 0 ? "-" : "");
    for (size_t i = 0; i < plain.len; i++) {
        ct_buf_puts(&out, i && i < whole && (whole - i) % 3 == 0 ? "," : "");
        ct_buf_putc(&out, plain.ptr[i]);
    }
    return ct_cel_string(ct_buf_finish(&out, args->arena));
}

/* As "1.052033×10⁰³", with narrow spaces around the sign. The precision is taken for a width, which
 * only a text this long is sure to fill. */
static ct_cel_value as_scientific(const ct_cel_args *args, double real, int width) {
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    if (width > (int)strlen("1.000000 x 1000"))
        return ct_cel_unsure("it pads a number in scientific notation");
    ct_str exponent = ct_str_printf(args->arena, "%e", fabs(real));
    ct_str mantissa = ct_str_cut(&exponent, 'e');
    ct_buf out = {0};
    ct_buf_printf(&out, "%s%.*s\u202f×\u202f10%s", real < 0 ? "-" : "", CT_FMT(mantissa),
                  exponent.ptr[0] == '-' ? "⁻" : "");
    for (size_t i = 1; i < exponent.len; i++)
        ct_buf_puts(&out, raised[exponent.ptr[i] - '0']);
    return ct_cel_string(ct_buf_finish(&out, args->arena));
}

static ct_cel_value as_real(const ct_cel_args *args, ct_cel_value value, char verb, int precision) {
    if (value.kind == CT_CEL_STRING &&
        ct_str_among(value.text, CT_WORDS("NaN", "Infinity", "-Infinity")))
        value = ct_cel_convert(args->arena, value, CT_CEL_DOUBLE);
    if (value.kind != CT_CEL_DOUBLE)
        return wrong_type();
    if (precision > MOST_PRECISION)
        return ct_cel_unsure("it prints a number with too many digits");
    if (!isfinite(value.real))
        return PRINTED(
            args, "%*s%s",
            verb == 'e' ? CT_MAX(precision - (isnan(value.real) ? 3 : 1 + (value.real < 0)), 0) : 0,
            "",
            isnan(value.real) ? "NaN"
            : value.real > 0  ? "∞"
                              : "-∞");
    return verb == 'f' ? as_fixed(args, value.real, precision)
                       : as_scientific(args, value.real, precision);
}

/* Takes a clause off the format string, which is past its `%`. */
static ct_cel_value take_clause(const ct_cel_args *args, ct_str *format, ct_cel_value value) {
    int precision = DEFAULT_PRECISION;
    if (ct_str_take(format, ".")) {
        size_t digits = ct_str_skip(*format, 0, ct_is_digit);
        precision = digits ? 0 : -1;
        for (size_t i = 0; i < digits && precision <= MOST_PRECISION; i++)
            precision = 10 * precision + format->ptr[i] - '0';
        *format = ct_str_from(*format, digits);
    }
    if (precision < 0 || !format->len || !format->ptr[0] || !strchr("sbodxXfe", format->ptr[0]))
        return ct_cel_error("a format string has a clause that CEL does not know");
    char verb = format->ptr[0];
    *format = ct_str_from(*format, 1);
    if (verb == 's' || ct_cel_has_failed(value))
        return as_string(args, value);
    return verb == 'f' || verb == 'e' ? as_real(args, value, verb, precision)
                                      : as_integer(args, value, verb);
}

static ct_cel_value format(const ct_cel_args *args) {
    ct_str rest = args->at[0].text;
    ct_cel_value values = args->at[1];
    if (ct_cel_lacks_order(args->run, values))
        return ct_cel_unordered();
    ct_buf out = {0};
    ct_cel_value piece = ct_cel_string(rest);
    for (size_t used = 0; rest.len && !ct_cel_has_failed(piece);) {
        if (ct_str_take(&rest, "%%")) {
            piece = ct_cel_string(CT_STR("%"));
        } else if (!ct_str_take(&rest, "%")) {
            const char *next = memchr(rest.ptr, '%', rest.len);
            piece = ct_cel_string(ct_str_between(rest.ptr, next ? next : rest.ptr + rest.len));
            rest = ct_str_from(rest, piece.text.len);
        } else {
            piece = used < ct_cel_count(values)
                        ? take_clause(args, &rest, ct_cel_item(args->run, values, used++))
                        : ct_cel_error("a format string has more clauses than values");
        }
        if (!ct_cel_spend(args->run, STEPS_PER_VALUE, 2 * piece.text.len))
            piece = ct_cel_exhausted();
        ct_buf_add(&out, piece.text);
    }
    ct_str text = ct_buf_finish(&out, args->arena);
    return ct_cel_has_failed(piece) ? piece : ct_cel_string(text);
}

const ct_cel_binding ct_cel_text_formatting[] = {{"format", format, 0}, {0}};
