/* A release's manifest, guessed from templates or read from the output of `helm template`.
 * Results live in the arena given, and may point into the text given. */
#ifndef CT_PACKAGE_RENDERING_H
#define CT_PACKAGE_RENDERING_H

#include "base/str.h"

typedef struct ct_rendered {
    ct_str source; /* "CHART/templates/FILE" */
    ct_str text;   /* one document, trimmed */
} ct_rendered;

typedef CT_VEC(ct_rendered) ct_rendering;

/* Takes the next document off `rest`. It may be empty. */
ct_str ct_rendering_cut(ct_str *rest);
void ct_rendering_add(ct_rendering *rendering, ct_arena *arena, ct_str source, ct_str documents);
/* Leaves out what `--include-crds` printed, which is no part of a release's manifest. */
ct_rendering ct_rendering_read(ct_arena *arena, ct_str output);
int64_t ct_rendering_bytes(ct_rendering rendering);

#endif
