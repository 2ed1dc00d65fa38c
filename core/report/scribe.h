/* Writes JSON a value at a time, and places the commas. Its strings are safe in a CI log, and with
 * CT_JSON_GO inside an HTML <script> too. A `key` is our own word, or NULL in an array. */
#ifndef CT_REPORT_SCRIBE_H
#define CT_REPORT_SCRIBE_H

#include "manifest/emit.h"

typedef struct ct_scribe {
    ct_buf *out;
    ct_dialect dialect;
    bool compact; /* no blank after a comma or a colon */
    bool follows; /* a value came before, in the same object or array */
    bool newline; /* the next value starts a line */
    size_t depth;
} ct_scribe;

void ct_scribe_open(ct_scribe *scribe, const char *key, char bracket);
/* Closing the outermost value ends the line. */
void ct_scribe_close(ct_scribe *scribe, char bracket);
void ct_scribe_number(ct_scribe *scribe, const char *key, int64_t value);
void ct_scribe_bool(ct_scribe *scribe, const char *key, bool value);
void ct_scribe_null(ct_scribe *scribe, const char *key);
/* NULL is written as null. */
void ct_scribe_string(ct_scribe *scribe, const char *key, const char *text);
void ct_scribe_strings(ct_scribe *scribe, const char *key, ct_words texts);

static inline ct_scribe *ct_scribe_line(ct_scribe *scribe) {
    scribe->newline = true;
    return scribe;
}

#endif
