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

#define INFINITY_SIGN "\xe2\x88\x9e"
#define PRINTED(args, ...) ct_cel_string(ct_str_printf((args)->arena, __VA_ARGS__))

/* Go's answer changes with its release of Unicode, except in blocks that have long been full. */
static ct_answer is_printable(uint32_t code) {
    static const uint32_t full[][2] = {
        {' ', '~'},       {0xa1, 0xac},     {0xae, 0x377},    {0x3a3, 0x52f},   {0x1e00, 0x1eff},
        {0x2010, 0x2027}, {0x20a0, 0x20bf}, {0x2190, 0x2426}, {0x2460, 0x2b73}, {0x3001, 0x303f},
        {0x3041, 0x3096}, {0x3099, 0x30ff}, {0x4e00, 0x9fef}, {0xac00, 0xd7a3}, {0x1f300, 0x1f64f}};
    for (size_t i = 0; i < CT_LENGTH(full); i++)
        if (code >= full[i][0] && code <= full[i][1])
            return CT_YES;
    return code <= 0xad || (code >= 0x2000 && code <= 0x202f) ? CT_NO : CT_UNSURE;
}

/* As Go's `%q`, which escapes what is not printable. The text is UTF-8. */
static ct_cel_value quoted(const ct_cel_args *args, const char *prefix, ct_str text) {
    static const char special[] = "\a\b\f\n\r\t\v\\\"";
    if (!ct_cel_spend(args->run, 8 * text.len, 4 * text.len))
        return ct_cel_exhausted();
    ct_buf out = {0};
    ct_buf_printf(&out, "%s\"", prefix);
    bool is_sure = true;
    while (text.len) {
        uint32_t code = 0;
        size_t len = ct_utf8_decode(text, &code);
        ct_answer answer = len ? is_printable(code) : CT_UNSURE;
        const char *found = code && code < 0x80 ? strchr(special, (int)code) : NULL;
        len += !len;
        if (found)
            ct_buf_printf(&out, "\\%c", "abfnrtv\\\""[found - special]);
        else if (answer == CT_NO)
            ct_buf_printf(&out, code < 0x80 ? "\\x%02x" : "\\u%04x", code);
        else
            ct_buf_add(&out, ct_str_slice(text, 0, len));
        is_sure &= answer != CT_UNSURE;
        text = ct_str_from(text, len);
    }
    ct_buf_putc(&out, '"');
    ct_str result = ct_buf_finish(&out, args->arena);
    return is_sure || args->run->is_message
               ? ct_cel_string(result)
               : ct_cel_unsure("it quotes a character that the server may escape or not");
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
    if (!ct_cel_spend(args->run, STEPS_PER_VALUE, 32))
        return ct_cel_exhausted();
    if (value.kind == CT_CEL_LIST || value.kind == CT_CEL_MAP)
        return as_collection(args, value);
    if (value.kind == CT_CEL_TYPE || value.kind == CT_CEL_NULL)
        return value.kind == CT_CEL_TYPE ? ct_cel_type_name(value) : ct_cel_string(CT_STR("null"));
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
static ct_str as_fixed(ct_arena *arena, double real, int precision) {
    ct_str plain = ct_str_printf(arena, "%.*f", precision, fabs(real));
    size_t whole = ct_str_skip(plain, 0, ct_is_digit);
    ct_buf out = {0};
    ct_buf_puts(&out, real < 0 ? "-" : "");
    for (size_t i = 0; i < plain.len; i++) {
        ct_buf_puts(&out, i && i < whole && (whole - i) % 3 == 0 ? "," : "");
        ct_buf_putc(&out, plain.ptr[i]);
    }
    return ct_buf_finish(&out, arena);
}

static void add_character(ct_buf *out, uint32_t code) {
    char bytes[4];
    ct_buf_add(out, (ct_str){bytes, ct_utf8_encode(code, bytes)});
}

/* As "1.052033 x 10^03", with no spaces, a multiplication sign and a raised exponent. */
static ct_str as_scientific(ct_arena *arena, double real) {
    enum { TIMES = 0xd7, RAISED_MINUS = 0x207b };
    static const uint32_t raised[] = {0x2070, 0xb9,   0xb2,   0xb3,   0x2074,
                                      0x2075, 0x2076, 0x2077, 0x2078, 0x2079};
    ct_str exponent = ct_str_printf(arena, "%e", real == 0 ? 0 : real);
    ct_buf out = {0};
    ct_buf_add(&out, ct_str_cut(&exponent, 'e'));
    add_character(&out, TIMES);
    ct_buf_puts(&out, "10");
    if (exponent.ptr[0] == '-')
        add_character(&out, RAISED_MINUS);
    for (size_t i = 1; i < exponent.len; i++)
        add_character(&out, raised[exponent.ptr[i] - '0']);
    return ct_buf_finish(&out, arena);
}

static ct_cel_value as_real(const ct_cel_args *args, ct_cel_value value, char verb, int precision) {
    if (value.kind == CT_CEL_STRING &&
        ct_str_among(value.text, CT_WORDS("NaN", "Infinity", "-Infinity")))
        value = ct_cel_convert(args->arena, value, CT_CEL_DOUBLE);
    if (value.kind != CT_CEL_DOUBLE)
        return wrong_type();
    if (precision > MOST_PRECISION)
        return ct_cel_unsure("it prints a number with too many digits");
    /* Kubernetes 1.31 puts narrow spaces around the multiplication sign. */
    if (verb == 'e' && isfinite(value.real) && args->run->kubernetes < CT_KUBERNETES_NEWEST &&
        !args->run->is_message)
        return ct_cel_unsure("what `%e` prints depends on the server's release");
    ct_str text = CT_STR("NaN");
    if (isinf(value.real))
        text = ct_str_of(value.real > 0 ? INFINITY_SIGN : "-" INFINITY_SIGN);
    else if (!isnan(value.real))
        text = verb == 'f' ? as_fixed(args->arena, value.real, precision)
                           : as_scientific(args->arena, value.real);
    /* The server takes the precision of `%e` for a width. */
    int padding = verb == 'e' ? precision - (int)ct_utf8_count(text) : 0;
    return PRINTED(args, "%*s%.*s", CT_MAX(padding, 0), "", CT_FMT(text));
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
    ct_buf_reserve(&out, rest.len);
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
