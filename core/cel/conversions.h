/* CEL's conversions, such as `int('1')`. The server makes those of constants when it compiles. */
#ifndef CT_CEL_CONVERSIONS_H
#define CT_CEL_CONVERSIONS_H

#include "cel/value.h"

/* Converts to a bool, a number, a string, bytes, a duration or a timestamp. */
ct_cel_value ct_cel_convert(ct_arena *arena, ct_cel_value value, ct_cel_kind to);
/* An error if the time lies outside the years 1 to 9999. */
ct_cel_value ct_cel_time_after(ct_time time, int64_t nanos);
/* Whether it is a call such as `int(x)` or `dyn(x)`. */
bool ct_cel_is_conversion(const ct_cel_expr *expr);
/* As in "google.protobuf.Duration", for a value of the kind CT_CEL_TYPE. */
ct_cel_value ct_cel_type_name(ct_cel_value type);

#endif
