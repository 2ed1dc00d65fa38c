/* Writes JSON a value at a time, and places the commas. Its strings are safe in a CI log, and with
 * CT_JSON_GO inside an HTML <script> too. A `key` is our own word, or NULL in an array. */
#ifndef CT_REPORT_JSON_WRITER_H
#define CT_REPORT_JSON_WRITER_H

#include "manifest/emit.h"

typedef struct ct_json_writer {
    ct_buf *out;
    ct_dialect dialect;
    bool compact; /* no blank after a comma or a colon */
    bool follows; /* a value came before, in the same object or array */
    bool newline; /* the next value starts a line */
    size_t depth;
} ct_json_writer;

void ct_json_begin(ct_json_writer *writer, const char *key, char bracket);
/* Closing the outermost value ends the line. */
void ct_json_end(ct_json_writer *writer, char bracket);
void ct_json_write_number(ct_json_writer *writer, const char *key, int64_t value);
void ct_json_write_bool(ct_json_writer *writer, const char *key, bool value);
void ct_json_write_null(ct_json_writer *writer, const char *key);
/* NULL is written as null. */
void ct_json_write_string(ct_json_writer *writer, const char *key, const char *text);
void ct_json_write_strings(ct_json_writer *writer, const char *key, ct_strvec texts);

static inline ct_json_writer *ct_json_on_new_line(ct_json_writer *writer) {
    writer->newline = true;
    return writer;
}

#endif
