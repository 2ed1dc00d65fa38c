/* What a template may depend on, also by way of the helpers that it names. */
#ifndef CT_PACKAGE_REACH_H
#define CT_PACKAGE_REACH_H

#include "package/files.h"

/* Whether an action of the text, or of such a helper, has one of those functions or members. */
bool ct_template_reaches(const ct_package_files *files, ct_arena *scratch, ct_str text,
                         const char *const *names);

#endif
