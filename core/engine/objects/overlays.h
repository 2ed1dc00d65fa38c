/* What the kustomizations around some inputs say of patches: which files are patches, and which
 * objects they change. It builds nothing. Once it is read it is never changed. */
#ifndef CT_ENGINE_OBJECTS_OVERLAYS_H
#define CT_ENGINE_OBJECTS_OVERLAYS_H

#include "engine/inputs/inputs.h"
#include "manifest/objects.h"

typedef struct ct_overlays {
    ct_table patch_files; /* real paths */
    ct_table by_target;   /* "Kind/name", where either may be empty for any, to the ct_strvec of its
                             patches' texts */
} ct_overlays;

/* Reads those in the inputs' folders, and in a few folders above each. */
ct_overlays ct_overlays_read(ct_arena *arena, const ct_inputs *inputs);
/* Whether a patch or a replacement for the object names the last field of a path such as
 * "spec.size". */
bool ct_overlays_may_set(const ct_overlays *overlays, ct_arena *scratch, const ct_object *object,
                         const char *field);

#endif
