/* How CEL spells the name of a field. Pure functions. */
#ifndef CT_CEL_NAMES_H
#define CT_CEL_NAMES_H

#include "base/str.h"

bool ct_cel_is_reserved(ct_str word);
/* "a-b" gives "a__dash__b". Empty if no rule can name the field. */
ct_str ct_cel_escape(ct_arena *arena, ct_str field);
/* The field whose escaped name this is; empty if there can be none. */
ct_str ct_cel_unescape(ct_arena *arena, ct_str name);

#endif
