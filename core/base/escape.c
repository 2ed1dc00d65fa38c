#include "base/escape.h"

#include "base/str.h"

/* The length of the character at the start of `text`, or 0 if a terminal or a CI runner could obey
 * it, or if it is not UTF-8. */
static size_t printable_length(ct_str text) {
    uint32_t code = 0;
    size_t len = ct_utf8_decode(text, &code);
    bool is_control =
        code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029;
    return is_control || ct_str_starts(text, "##[") ? 0 : len;
}

static bool is_printable(ct_str text) {
    for (size_t len = 0; text.len; text = ct_str_from(text, len))
        if (!(len = printable_length(text)))
            return false;
    return true;
}

/* Reports spell unprintable bytes out, so such a word is left for printf to put together. */
static void quote_through_printf(ct_buf *out, ct_str word) {
    size_t line_feeds = 0; /* at the end, where `$(...)` would drop them */
    for (; ct_str_ends(word, "\n"); word.len--)
        line_feeds++;
    ct_buf_puts(out, "\"$(printf '");
    for (size_t at = 0, len = 0; at < word.len; at += len) {
        len = printable_length(ct_str_from(word, at));
        bool is_special = strchr("\\%'", word.ptr[at]) || (at == 0 && word.ptr[at] == '-');
        if (len && !is_special) {
            ct_buf_add(out, ct_str_slice(word, at, at + len));
        } else {
            ct_buf_printf(out, "\\%03o", (unsigned char)word.ptr[at]);
            len = 1;
        }
    }
    ct_buf_puts(out, "')\"");
    ct_buf_repeat(out, "$'\\n'", line_feeds);
}

static bool needs_no_quotes(char c) {
    return ct_is_word(c) || (c && strchr("-./:,=+@%", c));
}

const char *ct_shell_quote(ct_arena *arena, ct_str word) {
    bool plain = word.len > 0;
    for (size_t i = 0; i < word.len; i++)
        plain &= needs_no_quotes(word.ptr[i]);
    if (plain)
        return ct_arena_copy(arena, word);
    ct_buf buf = {0};
    if (!is_printable(word)) {
        quote_through_printf(&buf, word);
        return ct_buf_finish(&buf, arena).ptr;
    }
    ct_buf_putc(&buf, '\'');
    for (size_t i = 0; i < word.len; i++)
        ct_buf_add(&buf, word.ptr[i] == '\'' ? CT_STR("'\\''") : ct_str_slice(word, i, i + 1));
    ct_buf_putc(&buf, '\'');
    return ct_buf_finish(&buf, arena).ptr;
}

/* Takes all up to the next single quote, and then `closing`, which starts with one. printf reads a
 * backslash and three digits as a byte in octal. */
static bool take_quoted(ct_str *text, const char *closing, bool is_for_printf, ct_buf *word) {
    while (text->len && *text->ptr != '\'') {
        const char *at = text->ptr;
        bool is_octal = is_for_printf && *at == '\\' && text->len > 3;
        ct_buf_putc(word,
                    (char)(is_octal ? (at[1] & 3) << 6 | (at[2] & 7) << 3 | (at[3] & 7) : *at));
        *text = ct_str_from(*text, is_octal ? 4 : 1);
    }
    return ct_str_take(text, closing);
}

static bool take_part_of_word(ct_str *text, ct_buf *word) {
    if (ct_str_take(text, "\"$(printf '"))
        return take_quoted(text, "')\"", true, word);
    if (ct_str_take(text, "'"))
        return take_quoted(text, "'", false, word);
    char c = *text->ptr;
    if (ct_str_take(text, "\\'"))
        c = '\'';
    else if (ct_str_take(text, "$'\\n'"))
        c = '\n';
    else if (!needs_no_quotes(c) || !ct_str_take(text, (char[]){c, '\0'}))
        return false;
    ct_buf_putc(word, c);
    return true;
}

bool ct_shell_split(ct_arena *arena, ct_str text, ct_strvec *words) {
    bool is_plain = true;
    while (is_plain && (text = ct_str_trim(text)).len) {
        ct_buf word = {0};
        while (is_plain && text.len && *text.ptr != ' ')
            is_plain = take_part_of_word(&text, &word);
        CT_PUSH(arena, *words, ct_buf_finish(&word, arena).ptr);
    }
    return is_plain;
}

void ct_buf_add_printable(ct_buf *buf, ct_str text) {
    while (text.len) {
        uint32_t code = 0;
        size_t len = ct_utf8_decode(text, &code);
        if (printable_length(text))
            ct_buf_add(buf, (ct_str){text.ptr, len});
        else if (code == '\n')
            ct_buf_puts(buf, "\\n");
        else if (len > 1)
            ct_buf_printf(buf, "\\u%04x", code);
        else
            ct_buf_printf(buf, "\\x%02x", (unsigned char)text.ptr[0]);
        text = ct_str_from(text, len ? len : 1);
    }
}

void ct_buf_add_escaped(ct_buf *buf, ct_str text, const char *special) {
    for (size_t i = 0; i < text.len; i++) {
        if (strchr(special, text.ptr[i]))
            ct_buf_putc(buf, '\\');
        ct_buf_putc(buf, text.ptr[i]);
    }
}
