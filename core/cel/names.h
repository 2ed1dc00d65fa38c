/* How CEL spells the name of a field. Pure functions. */
#ifndef CT_CEL_NAMES_H
#define CT_CEL_NAMES_H

#include "base/str.h"

#define CT_CEL_ESCAPING "spell a field's `-`, `.` and `/` as `__dash__`, `__dot__` and `__slash__`"

/* Whether it can be written after a dot without backticks, reserved words aside. */
bool ct_cel_is_name(ct_str text);
bool ct_cel_is_reserved(ct_str word);
/* "a-b" gives "a__dash__b". Empty if no rule can name the field. */
ct_str ct_cel_escape(ct_arena *arena, ct_str field);
/* The field whose escaped name this is; empty if there can be none. */
ct_str ct_cel_unescape(ct_arena *arena, ct_str name);

#endif
