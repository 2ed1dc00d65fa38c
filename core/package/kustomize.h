/* Runs the user's `kustomize build`, or else `kubectl kustomize`. */
#ifndef CT_PACKAGE_KUSTOMIZE_H
#define CT_PACKAGE_KUSTOMIZE_H

#include "package/kustomize_files.h"

/* For the `files` of a ct_kustomized. It runs nothing if those have an `error`, and takes no
 * rewritten files. NULL if neither program is on PATH. */
const ct_renderer *ct_kustomize(ct_arena *arena);

#endif
