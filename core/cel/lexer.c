#include "cel/lexer.h"

#include "base/buf.h"
#include "cel/names.h"

/* NUL past the end. */
static char byte_at(ct_str source, size_t at) {
    return (char)(at < source.len ? source.ptr[at] : '\0');
}

static size_t skip_digits(ct_str source, size_t at, int base) {
    while (ct_digit_value(byte_at(source, at)) < base)
        at++;
    return at;
}

static size_t skip_space(ct_str source, size_t at) {
    for (;;) {
        char c = byte_at(source, at);
        if (c == '/' && byte_at(source, at + 1) == '/')
            at = ct_line_next(source, at);
        else if (ct_is_space(c) || c == '\f')
            at++;
        else
            return at;
    }
}

static ct_cel_token token(ct_str source, ct_cel_token_kind kind, size_t start, size_t end) {
    return (ct_cel_token){kind, (uint32_t)start, (uint32_t)end, ct_str_slice(source, start, end)};
}

static ct_cel_token number(ct_str source, size_t start) {
    bool is_hex = source.ptr[start] == '0' && byte_at(source, start + 1) == 'x' &&
                  skip_digits(source, start + 2, 16) > start + 2;
    size_t whole = is_hex ? skip_digits(source, start + 2, 16) : skip_digits(source, start, 10);
    size_t end = whole;
    if (!is_hex && byte_at(source, end) == '.' && ct_is_digit(byte_at(source, end + 1)))
        end = skip_digits(source, end + 1, 10);
    if (!is_hex && (byte_at(source, end) | 0x20) == 'e') {
        char sign = byte_at(source, end + 1);
        size_t exponent = end + 1 + (sign == '+' || sign == '-');
        if (ct_is_digit(byte_at(source, exponent)))
            end = skip_digits(source, exponent, 10);
    }
    if (end > whole)
        return token(source, CT_TOKEN_DOUBLE, start, end);
    bool is_unsigned = (byte_at(source, end) | 0x20) == 'u';
    return token(source, is_unsigned ? CT_TOKEN_UINT : CT_TOKEN_INT, start, end + is_unsigned);
}

/* Adds what the escape at `at` stands for, and gives the offset past it; 0 if it is none. */
static size_t add_escape(ct_buf *value, ct_str source, size_t at, bool is_bytes) {
    static const char letters[] = "abfnrtv\\'\"?`";
    static const char meanings[] = "\a\b\f\n\r\t\v\\'\"?`";
    char letter = byte_at(source, at + 1);
    const char *simple = memchr(letters, letter, sizeof letters - 1);
    if (simple) {
        ct_buf_putc(value, meanings[simple - letters]);
        return at + 2;
    }
    bool is_octal = letter >= '0' && letter <= '3';
    size_t digits = is_octal ? 3 : 0;
    if (letter == 'x' || letter == 'X')
        digits = 2;
    else if ((letter == 'u' || letter == 'U') && !is_bytes)
        digits = letter == 'u' ? 4 : 8;
    size_t first = at + 2 - is_octal;
    int base = is_octal ? 8 : 16;
    uint32_t code = 0;
    for (size_t i = first; i < first + digits; i++) {
        if (ct_digit_value(byte_at(source, i)) >= base)
            return 0;
        code = code * (uint32_t)base + (uint32_t)ct_digit_value(source.ptr[i]);
    }
    if (!digits || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return 0;
    char encoded[4] = {(char)code};
    ct_buf_add(value, (ct_str){encoded, is_bytes ? 1 : ct_utf8_encode(code, encoded)});
    return first + digits;
}

static bool is_tripled(ct_str source, size_t at, char quote) {
    return byte_at(source, at) == quote && byte_at(source, at + 1) == quote &&
           byte_at(source, at + 2) == quote;
}

/* `open` is the first quote, after the prefixes. */
static ct_cel_token string(const ct_cel_lexer *lexer, size_t start, size_t open) {
    ct_str source = lexer->source;
    bool is_bytes = open > start && (source.ptr[start] | 0x20) == 'b';
    bool is_raw = open > start && (source.ptr[open - 1] | 0x20) == 'r';
    char quote = source.ptr[open];
    size_t width = is_tripled(source, open, quote) ? 3 : 1;
    ct_buf value = {0};
    size_t copied = open + width; /* the source up to here is in `value` */
    size_t at = copied;
    while (width == 3 ? !is_tripled(source, at, quote) : byte_at(source, at) != quote) {
        char c = byte_at(source, at);
        if (at >= source.len || (width == 1 && (c == '\n' || c == '\r'))) {
            ct_cel_refuse(lexer->outcome, lexer->arena, start, "close it on the same line",
                          "a string is never closed");
            break;
        }
        if (c != '\r' && (c != '\\' || is_raw)) {
            at++;
            continue;
        }
        ct_buf_add(&value, ct_str_slice(source, copied, at));
        if (c == '\r')
            ct_buf_putc(&value, '\n');
        copied = c == '\r' ? at + 1 + (byte_at(source, at + 1) == '\n')
                           : add_escape(&value, source, at, is_bytes);
        if (!copied) {
            ct_cel_refuse(lexer->outcome, lexer->arena, at,
                          "double the backslash, or write a raw string such as r'\\d+'",
                          "a backslash starts no escape that CEL knows");
            break;
        }
        at = copied;
    }
    if (ct_cel_is_refused(lexer->outcome)) {
        ct_buf_free(&value);
        return token(source, CT_TOKEN_END, start, start);
    }
    ct_cel_token result =
        token(source, is_bytes ? CT_TOKEN_BYTES : CT_TOKEN_STRING, start, at + width);
    result.text = ct_str_slice(source, copied, at);
    if (value.len) {
        ct_buf_add(&value, result.text);
        result.text = ct_buf_finish(&value, lexer->arena);
    }
    return result;
}

static ct_cel_token word(const ct_cel_lexer *lexer, size_t start) {
    ct_str source = lexer->source;
    size_t end = start + ((source.ptr[start] | 0x20) == 'b');
    end += (byte_at(source, end) | 0x20) == 'r';
    if (byte_at(source, end) == '\'' || byte_at(source, end) == '"')
        return string(lexer, start, end);
    while (ct_is_word(byte_at(source, end)))
        end++;
    bool is_operator = ct_str_is(ct_str_slice(source, start, end), "in");
    return token(source, is_operator ? CT_TOKEN_SIGN : CT_TOKEN_NAME, start, end);
}

static bool is_in_quoted_name(char c) {
    return ct_is_word(c) || c == '.' || c == '-' || c == '/' || c == ' ';
}

static const char *advice_for(char stray) {
    switch (stray) {
    case '=':
        return "compare with `==`";
    case '&':
    case '|':
        return "write `&&` or `||`";
    case '`':
        return CT_CEL_ESCAPING;
    default:
        return stray & 0x80 ? "outside strings, use plain ASCII, with straight quotes"
                            : "remove it, or put it in a string";
    }
}

ct_cel_token ct_cel_lex(const ct_cel_lexer *lexer, size_t at) {
    ct_str source = lexer->source;
    at = skip_space(source, at);
    if (at == source.len || ct_cel_is_refused(lexer->outcome))
        return token(source, CT_TOKEN_END, at, at);
    char c = source.ptr[at];
    char next = byte_at(source, at + 1);
    if (ct_is_digit(c) || (c == '.' && ct_is_digit(next)))
        return number(source, at);
    if (ct_is_word(c) || c == '\'' || c == '"')
        return word(lexer, at);
    if ((next == '=' && (c == '=' || c == '!' || c == '<' || c == '>')) ||
        (next == c && (c == '&' || c == '|')))
        return token(source, CT_TOKEN_SIGN, at, at + 2);
    if (c && strchr(".()!,<>[]{}?:+-*/%", c))
        return token(source, CT_TOKEN_SIGN, at, at + 1);
    size_t end = c == '`' ? ct_str_skip(source, at + 1, is_in_quoted_name) : at;
    if (end > at + 1 && byte_at(source, end) == '`')
        return token(source, CT_TOKEN_QUOTED_NAME, at, end + 1);
    uint32_t code = 0;
    size_t len = ct_utf8_decode(ct_str_from(source, at), &code);
    if (len == 1 && code > ' ' && code < 0x7f)
        ct_cel_refuse(lexer->outcome, lexer->arena, at, advice_for(c), "'%c' has no meaning here",
                      c);
    else
        ct_cel_refuse(lexer->outcome, lexer->arena, at, advice_for(c),
                      "the character U+%04X has no meaning here", len ? code : (unsigned char)c);
    return token(source, CT_TOKEN_END, at, at);
}
