#include "report/json_writer.h"

static void begin_value(ct_json_writer *writer, const char *key) {
    ct_buf *out = writer->out;
    if (writer->follows)
        ct_buf_add(out, writer->newline || writer->compact ? CT_STR(",") : CT_STR(", "));
    if (writer->newline) {
        ct_buf_putc(out, '\n');
        ct_buf_repeat(out, " ", writer->depth);
    }
    if (key) {
        ct_buf_putc(out, '"');
        ct_buf_puts(out, key);
        ct_buf_add(out, writer->compact ? CT_STR("\":") : CT_STR("\": "));
    }
    writer->follows = true;
    writer->newline = false;
}

void ct_json_begin(ct_json_writer *writer, const char *key, char bracket) {
    begin_value(writer, key);
    ct_buf_putc(writer->out, bracket);
    writer->follows = false;
    writer->depth++;
}

void ct_json_end(ct_json_writer *writer, char bracket) {
    ct_buf_putc(writer->out, bracket);
    writer->follows = true;
    if (--writer->depth == 0)
        ct_buf_putc(writer->out, '\n');
}

/* Most of a report is numbers, and printf would take most of its time. */
void ct_json_write_number(ct_json_writer *writer, const char *key, int64_t value) {
    char digits[24];
    char *at = digits + sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        *--at = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0)
        *--at = '-';
    begin_value(writer, key);
    ct_buf_add(writer->out, ct_str_between(at, digits + sizeof digits));
}

void ct_json_write_bool(ct_json_writer *writer, const char *key, bool value) {
    begin_value(writer, key);
    ct_buf_puts(writer->out, value ? "true" : "false");
}

void ct_json_write_null(ct_json_writer *writer, const char *key) {
    begin_value(writer, key);
    ct_buf_puts(writer->out, "null");
}

void ct_json_write_string(ct_json_writer *writer, const char *key, const char *text) {
    if (!text) {
        ct_json_write_null(writer, key);
        return;
    }
    begin_value(writer, key);
    if (!strstr(text, "##[")) {
        ct_json_add_string(writer->out, ct_str_of(text), writer->dialect);
        return;
    }
    /* GitHub's runner obeys "##[" anywhere in a line of its log. */
    ct_buf quoted = {0};
    ct_json_add_string(&quoted, ct_str_of(text), writer->dialect);
    const char *rest = quoted.data;
    for (const char *found = NULL; (found = strstr(rest, "##[")); rest = found + 3) {
        ct_buf_add(writer->out, ct_str_between(rest, found));
        ct_buf_puts(writer->out, "##\\u005b");
    }
    ct_buf_puts(writer->out, rest);
    ct_buf_free(&quoted);
}

void ct_json_write_strings(ct_json_writer *writer, const char *key, ct_strvec texts) {
    ct_json_begin(writer, key, '[');
    for (size_t i = 0; i < texts.len; i++)
        ct_json_write_string(writer, NULL, texts.at[i]);
    ct_json_end(writer, ']');
}
