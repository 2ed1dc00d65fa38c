/* From paths to files: sorted, each real file once, with the charts and bundles among them.
 * All is in the result's arena, or in its archives. */
#ifndef CT_ENGINE_INPUTS_INPUTS_H
#define CT_ENGINE_INPUTS_INPUTS_H

#include "engine/inputs/input.h"
#include "engine/result.h"

/* What a command needs of its inputs, beyond what its options say. */
typedef struct ct_input_needs {
    enum {
        CT_FOR_CRDS,
        CT_FOR_DUMPS, /* of a cluster or of Helm: nothing is excluded, and there are no packages */
        CT_FOR_EVIDENCE /* of use: no packages either, but files of every name, hidden ones too */
    } purpose;
    /* What takes the place of a kustomization's files under --render. */
    enum {
        CT_BUILD_ALL,          /* all that it prints */
        CT_BUILD_FOR_EVIDENCE, /* the same, and no failure ends the run */
        CT_BUILD_CRDS,         /* the CRDs that it prints otherwise than the files have them */
        CT_BUILD_NOTHING
    } builds;
    /* They are one side of a comparison: no file may be missing, and what cannot be read as YAML is
     * compared as text. */
    bool are_a_side;
    const char *new_side;     /* a path: what is excluded from that is excluded from these too */
    bool are_objects;         /* they are read for `validate`, which changes and measures nothing */
    ct_strvec api_versions;   /* for Helm's `.Capabilities`: those that the CRDs add */
    bool serve_as_reference;  /* for judging other files, so the configuration excludes none */
    bool keeps_aliases;       /* list each path by which links lead to a file */
    bool only_lists;          /* no file is to be replaced, so a signature is no obstacle */
    bool rewrites;            /* so a chart that lies around a file has a say in its edits */
    bool removes_crds;        /* which a template that names their file may not survive */
    bool only_judges_limit;   /* of a chart, whose bounds may then be wide where that is safe */
    bool passes_over_foreign; /* a package without CRDs that cannot be read is not worth a word */
} ct_input_needs;

typedef CT_VEC(ct_input) ct_input_list;
typedef CT_VEC(ct_input_kustomization *) ct_input_kustomizations;

typedef struct ct_inputs {
    ct_input_needs needs;
    ct_input_list files;
    ct_table plain_folders; /* the real paths of those that the walk saw to have no kustomization */
    /* For `are_objects`: the hidden files and folders on disk, and the files without a manifest's
     * name. */
    CT_VEC(ct_input) others;
    CT_VEC(ct_input *) containers; /* the packed charts that lie in no other */
    CT_VEC(ct_input_package *) packages;
    CT_VEC(ct_input_package *) charts_around; /* for `rewrites`: no PATH holds them whole */
    ct_input_kustomizations kustomizations;   /* that lie in no chart or bundle */
    bool has_built;                           /* see builds.h */
    ct_input_list replaced;                   /* the files whose place a build has taken */
    const struct ct_overlays *overlays;       /* see ct_overlays_of() */
    ct_table excluded; /* the real paths of the files and folders that the user leaves out */
    ct_archives *archives;
    ct_table by_real;  /* to the files, once there are packages and they are loaded */
    ct_strvec ignored; /* by git: the paths of the manifests and folders that were left out */
    ct_table rendered; /* a CRD's name to its ct_cost in the output of `helm template` */
} ct_inputs;

/* The manifests under the paths. What cannot be listed or unpacked is recorded as a problem. */
ct_inputs ct_inputs_find(const ct_options *options, ct_result *result, ct_strvec paths,
                         ct_input_needs needs);
/* Whether the user leaves out the file at that real path, or a folder above it. */
bool ct_inputs_exclude(const ct_inputs *inputs, ct_arena *scratch, const char *real);

#endif
