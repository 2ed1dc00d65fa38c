#include "report/scribe.h"

static void begin_value(ct_scribe *scribe, const char *key) {
    ct_buf *out = scribe->out;
    if (scribe->follows)
        ct_buf_add(out, scribe->newline || scribe->compact ? CT_STR(",") : CT_STR(", "));
    if (scribe->newline) {
        ct_buf_putc(out, '\n');
        ct_buf_repeat(out, " ", scribe->depth);
    }
    if (key) {
        ct_buf_putc(out, '"');
        ct_buf_puts(out, key);
        ct_buf_add(out, scribe->compact ? CT_STR("\":") : CT_STR("\": "));
    }
    scribe->follows = true;
    scribe->newline = false;
}

void ct_scribe_open(ct_scribe *scribe, const char *key, char bracket) {
    begin_value(scribe, key);
    ct_buf_putc(scribe->out, bracket);
    scribe->follows = false;
    scribe->depth++;
}

void ct_scribe_close(ct_scribe *scribe, char bracket) {
    ct_buf_putc(scribe->out, bracket);
    scribe->follows = true;
    if (--scribe->depth == 0)
        ct_buf_putc(scribe->out, '\n');
}

/* Most of a report is numbers, and printf would take most of its time. */
void ct_scribe_number(ct_scribe *scribe, const char *key, int64_t value) {
    char digits[24];
    char *at = digits + sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        *--at = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0)
        *--at = '-';
    begin_value(scribe, key);
    ct_buf_add(scribe->out, ct_str_between(at, digits + sizeof digits));
}

void ct_scribe_bool(ct_scribe *scribe, const char *key, bool value) {
    begin_value(scribe, key);
    ct_buf_puts(scribe->out, value ? "true" : "false");
}

void ct_scribe_null(ct_scribe *scribe, const char *key) {
    begin_value(scribe, key);
    ct_buf_puts(scribe->out, "null");
}

void ct_scribe_string(ct_scribe *scribe, const char *key, const char *text) {
    if (!text) {
        ct_scribe_null(scribe, key);
        return;
    }
    begin_value(scribe, key);
    if (!strstr(text, "##[")) {
        ct_json_add_string(scribe->out, ct_str_of(text), scribe->dialect);
        return;
    }
    /* GitHub's runner obeys "##[" anywhere in a line of its log. */
    ct_buf quoted = {0};
    ct_json_add_string(&quoted, ct_str_of(text), scribe->dialect);
    const char *rest = quoted.data;
    for (const char *found = NULL; (found = strstr(rest, "##[")); rest = found + 3) {
        ct_buf_add(scribe->out, ct_str_between(rest, found));
        ct_buf_puts(scribe->out, "##\\u005b");
    }
    ct_buf_puts(scribe->out, rest);
    ct_buf_free(&quoted);
}

void ct_scribe_strings(ct_scribe *scribe, const char *key, ct_words texts) {
    ct_scribe_open(scribe, key, '[');
    for (size_t i = 0; i < texts.len; i++)
        ct_scribe_string(scribe, NULL, texts.at[i]);
    ct_scribe_close(scribe, ']');
}
