/* Globs on names and paths, as users write them in flags and in the configuration. */
#ifndef CT_FILES_GLOB_H
#define CT_FILES_GLOB_H

#include "base/arena.h"

enum { CT_MAX_GLOBBED = 1023 }; /* bytes of a text that count */

/* `*` crosses dots and slashes. */
bool ct_glob_match(const char *glob, ct_str text, bool ignore_case);
/* Whether one of the globs covers the path, which may be NULL. A glob that
 * names a folder covers what is in it, and one without a slash is tried at every depth. */
bool ct_globs_cover(ct_arena *arena, const ct_strvec *globs, const char *path);

#endif
