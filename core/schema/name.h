/* The forms that Kubernetes demands of names. */
#ifndef CT_SCHEMA_NAME_H
#define CT_SCHEMA_NAME_H

#include "base/str.h"

bool ct_is_name(ct_name_form form, ct_str text);
/* Whether the server takes the text for the start of such a name, as in `generateName`. */
bool ct_is_name_prefix(ct_name_form form, ct_str text);

#endif
