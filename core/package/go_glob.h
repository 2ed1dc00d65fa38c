/* Helm's two kinds of globs. Unlike fnmatch(), they go by characters, and have no named classes.
 * Pure. */
#ifndef CT_PACKAGE_GO_GLOB_H
#define CT_PACKAGE_GO_GLOB_H

#include "base/str.h"

typedef enum ct_go_match { CT_GO_DIFFERS, CT_GO_MATCHES, CT_GO_MALFORMED } ct_go_match;

/* The kind in .helmignore, which is that of Go's filepath.Match: `^` negates a class. As in Go, a
 * fault behind a `*` shows only if all before that has matched. */
ct_go_match ct_go_glob_match(ct_str glob, ct_str name);
/* The kind that `.Files.Glob` takes: `**` crosses slashes, braces hold choices, and `!` negates a
 * class. One that is malformed, or takes too much work, matches any name. */
bool ct_files_glob_matches(ct_str glob, ct_str name);

#endif
