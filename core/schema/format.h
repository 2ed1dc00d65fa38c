/* The values of `format` that the API server holds a string to. */
#ifndef CT_SCHEMA_FORMAT_H
#define CT_SCHEMA_FORMAT_H

#include "base/arena.h"

/* A format that no server knows admits any text. `kubernetes` is the minor version of the oldest
 * server. The arena is left as it was. */
ct_answer ct_format_admits(ct_arena *arena, int kubernetes, ct_str format, ct_str text);

#endif
