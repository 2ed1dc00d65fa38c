/* The functions that a Helm template may call: Go's own, Sprig's and Helm's. */
#ifndef CT_MANIFEST_TEMPLATE_FUNCTIONS_H
#define CT_MANIFEST_TEMPLATE_FUNCTIONS_H

#include "base/str.h"

/* Whether some release of Helm 3 or 4 has the function, or a later one is likely to. */
bool ct_template_has_function(ct_str name);
/* Those that merge maps into their first argument. The list ends with NULL. */
extern const char *const ct_template_merges[];

#endif
