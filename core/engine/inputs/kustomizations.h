/* The kustomizations around some inputs, as far as they bear on a verdict: what each lists, and
 * what it may change. Once they are read they are never changed. All paths are real ones. */
#ifndef CT_ENGINE_INPUTS_KUSTOMIZATIONS_H
#define CT_ENGINE_INPUTS_KUSTOMIZATIONS_H

#include "engine/inputs/inputs.h"
#include "package/kustomize_edits.h"

typedef struct ct_kustomization {
    const char *folder;
    ct_str namespace, name_prefix, name_suffix;
    CT_VEC(const ct_node *) labels; /* maps */
    ct_texts images;                /* the names of those that it replaces in containers */
    ct_kustomize_edits edits;
    bool is_deployment; /* of Flux or Argo CD: it lists all below a folder, and nothing lists it */
} ct_kustomization;

static inline bool ct_kustomization_renames(const ct_kustomization *by) {
    return by->name_prefix.len || by->name_suffix.len;
}

typedef CT_VEC(const ct_kustomization *) ct_kustomizations;

typedef struct ct_overlays {
    ct_kustomizations all, components;
    ct_kustomize_edits of_schemas; /* the edits that reach into the schema of a CRD */
    ct_kustomize_edits of_serving; /* and those that may change what a CRD serves */
    ct_table users;       /* from a file or a folder to the ct_kustomizations that list it */
    ct_table patch_files; /* a set */
    ct_table data_files;  /* the set of those that go into a ConfigMap or a Secret */
    ct_table searched;    /* from a folder to how many are done, from that one upwards */
    bool has_deployments;
} ct_overlays;

/* Adds those in the inputs' folders, and in a few folders above each. The inputs gain the files
 * in or among their `others` that a kustomization lists, and each learns whether it is a resource
 * or a patch. */
void ct_kustomizations_read(const ct_options *options, ct_overlays *overlays, ct_result *result,
                            ct_inputs *inputs);

/* The same for the inputs alone. They are read the first time. */
const ct_overlays *ct_overlays_of(const ct_options *options, ct_result *result, ct_inputs *inputs);

/* Flux's Kustomization has kustomize build what lies under a path, with or without a kustomization
 * there. Argo CD's Application applies it, and can patch it. */
typedef struct ct_deployment {
    const char *file;
    const ct_node *path;
    const ct_node *settings; /* for kustomize; NULL if that need not run */
} ct_deployment;

/* The path starts at the top of a repository, which is taken to be the nearest folder that has it.
 * Gives its real form, or NULL. */
const char *ct_deployment_add(ct_overlays *overlays, ct_arena *arena, const ct_deployment *one);

#endif
