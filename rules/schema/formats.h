/* The values of `format` that the API server holds a string to. */
#ifndef CT_SCHEMA_FORMATS_H
#define CT_SCHEMA_FORMATS_H

#include "check.h"

/* Any text has a format that the server does not know. */
ct_answer ct_format_admits(const ct_check *c, ct_str format, ct_str text);

#endif
