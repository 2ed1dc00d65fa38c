/* The values of `format` that the API server holds a string to. */
#ifndef CT_SCHEMA_FORMAT_H
#define CT_SCHEMA_FORMAT_H

#include "regexp/regexp.h"

typedef struct ct_format ct_format;

/* NULL for a format that no server knows, which admits any text. */
const ct_format *ct_format_find(ct_str name);
/* `kubernetes` is the minor version of the oldest server. */
ct_answer ct_format_admits(ct_matcher *matcher, int kubernetes, const ct_format *format,
                           ct_str text);
bool ct_format_applies_to_objects(const ct_format *format, int kubernetes);

#endif
