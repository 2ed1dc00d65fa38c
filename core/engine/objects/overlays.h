/* What the kustomizations around some inputs do to their objects, as far as that bears on a
 * verdict. It builds nothing. Once it is read it is never changed. */
#ifndef CT_ENGINE_OBJECTS_OVERLAYS_H
#define CT_ENGINE_OBJECTS_OVERLAYS_H

#include "engine/inputs/inputs.h"
#include "manifest/objects.h"

/* A patch or a replacement. */
typedef struct ct_overlay_edit {
    ct_str kind, name; /* of its targets; empty for any */
    ct_str text;
    ct_place place;
    bool is_object; /* it is a document in a file of its own, with an apiVersion and a kind */
} ct_overlay_edit;

typedef struct ct_kustomization {
    const char *folder;
    ct_str namespace, name_prefix, name_suffix;
    CT_VEC(ct_overlay_edit) edits;
} ct_kustomization;

typedef CT_VEC(const ct_kustomization *) ct_kustomizations;

/* All paths are real ones. */
typedef struct ct_overlays {
    ct_kustomizations all, components;
    ct_table by_file;     /* from a kustomization's own path */
    ct_table users;       /* from a file or a folder to the ct_kustomizations that list it */
    ct_table patch_files; /* a set */
} ct_overlays;

/* Reads those in the inputs' folders, and in a few folders above each. */
ct_overlays ct_overlays_read(ct_arena *arena, const ct_inputs *inputs);
/* Those whose output has the file's objects, the nearest first, and the components that they use.
 */
ct_kustomizations ct_overlays_over(const ct_overlays *overlays, ct_arena *scratch,
                                   const char *file);
/* Whether an edit for the object names the last field of a path such as "spec.size". */
bool ct_overlays_may_set(ct_kustomizations over, const ct_object *object, const char *field);
/* Whether any patch for the schema of a CRD, which is given by its name, does. */
bool ct_overlays_may_declare(const ct_overlays *overlays, const char *crd, const char *field);
/* The object as kustomize prints it, but for its edits; NULL if that is how it is written. `source`
 * is the text of its document. It is named anew only if `renames` is set. */
const ct_node *ct_overlays_print(ct_kustomizations over, ct_arena *scratch, ct_str source,
                                 const ct_node *object, bool renames);

#endif
