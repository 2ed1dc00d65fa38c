/* Globs on names and paths, as users write them in flags and in the configuration. */
#ifndef CT_FILES_GLOB_H
#define CT_FILES_GLOB_H

#include "base/arena.h"

enum { CT_MAX_GLOBBED = 1023 }; /* bytes of a text that count */

/* `*` crosses dots and slashes. */
bool ct_glob_match(const char *glob, ct_str text, bool ignore_case);
/* A glob that names a folder covers what is in it. One without a slash is tried at every depth, and
 * a slash at its start ties it to the top of a relative path. */
bool ct_glob_covers(ct_arena *arena, const char *glob, const char *path);
/* Whether one of them does. `path` may be NULL. */
bool ct_globs_cover(ct_arena *arena, const ct_strvec *globs, const char *path);
/* The glob that matches just this text. */
const char *ct_glob_quote(ct_arena *arena, ct_str text);

#endif
