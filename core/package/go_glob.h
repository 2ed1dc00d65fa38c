/* Globs as Go's filepath.Match reads them. Unlike fnmatch(), it goes by characters, negates only
 * with `^`, and has no named classes. Pure. */
#ifndef CT_PACKAGE_GO_GLOB_H
#define CT_PACKAGE_GO_GLOB_H

#include "base/str.h"

typedef enum ct_go_match { CT_GO_DIFFERS, CT_GO_MATCHES, CT_GO_MALFORMED } ct_go_match;

/* As in Go, a fault behind a `*` shows only if all before that has matched. */
ct_go_match ct_go_glob_match(ct_str glob, ct_str name);

#endif
