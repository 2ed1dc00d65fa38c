/* A file that a command reads, and the chart or bundle that it may belong to. */
#ifndef CT_ENGINE_INPUTS_INPUT_H
#define CT_ENGINE_INPUTS_INPUT_H

#include "config/settings.h"
#include "crd/partial.h"
#include "files/names.h"
#include "manifest/source.h"
#include "package/kustomize_files.h"
#include "rewrite/fit.h"

/* New text for a package's files, as ct_package_measure() takes it, and what that has measured. */
typedef struct ct_package_trial {
    ct_table rewritten;
    ct_package size;
} ct_package_trial;

typedef struct ct_input_package {
    ct_package_type type;
    const char *folder;
    const char *operand;       /* as for a ct_input */
    const ct_archive *archive; /* the innermost one that holds it, or NULL */
    bool named;                /* it is one of the paths, and was not found below one */
    bool is_signed;
    const ct_settings *settings;     /* those of the file that marks it */
    const ct_package_files *files;   /* NULL until it is measured, and if that failed */
    const ct_chart_release *release; /* that it is rendered for, in place of the user's values */
    ct_package before;
    ct_table words;          /* if Helm has rendered it: those that a message may quote */
    ct_floors floors;        /* for `fit` */
    ct_package_trial fitted; /* the trial of those floors, if there was one */
    bool left_alone; /* by a command that rewrites, since it could not do all that was asked */
} ct_input_package;

static inline unsigned ct_input_package_limit(const ct_input_package *package) {
    return package->type == CT_PACKAGE_HELM ? CT_LIMIT_HELM : CT_LIMIT_OLM;
}

/* As ct_package_measure(). Packing is slow, so it is spared if the package's files are as they were
 * before, or as in `fitted`. */
ct_package ct_input_package_measure(const ct_input_package *package, const ct_table *rewritten);

/* A folder with a kustomization. */
typedef struct ct_input_kustomization {
    const char *folder, *real, *relative; /* as the paths of a ct_input */
    bool named;                           /* it is one of the paths */
    bool is_in_named;                     /* it lies below one that is */
    /* Under --render. */
    bool has_failed;
    const ct_kustomized *built; /* NULL unless kustomize has built it */
    ct_rendering rendering;
    const char *command; /* with which the user can build it */
} ct_input_kustomization;

/* How a walk came to a file. */
typedef struct ct_input_route {
    const char *path;     /* as it was walked; in a chart, if any such path lies in one */
    const char *relative; /* to the PATH that it was found under */
    ct_strvec aliases;    /* further such paths, by way of links */
    /* What a command must name to reach it: its path, or the archive on disk. NULL for a pipe. */
    const char *operand;
    const char *link_out; /* the link by which it was reached, if it lies under none of the PATHs */
} ct_input_route;

/* All zero for a file that neither lies in an archive nor is one. */
typedef struct ct_input_packing {
    const ct_packed *member;
    /* The outermost packed chart that holds it. That is written as a whole, after the pass. */
    const struct ct_input *container;
    const ct_archive *content;        /* of a container */
    const ct_archive *signed_archive; /* the outermost one that holds it, if that is the obstacle */
} ct_input_packing;

/* What a file is to charts and bundles. */
typedef struct ct_input_roles {
    CT_VEC(ct_input_package *) packages; /* that hold it, once they are measured */
    unsigned in_packages;                /* all the CT_FILE_* that those give it */
    bool is_resource, is_patch;          /* to a kustomization around it; never both */
    bool is_template;
    bool in_chart;    /* under the templates/ or the crds/ of one */
    bool is_rendered; /* it is what Helm prints of a template */
    bool is_unsteady; /* that differs from run to run, so some of its values are made up */
    bool is_supposed; /* Helm prints it only for a cluster with further APIs */
    const ct_input_kustomization *built_by; /* it is what kustomize prints of that; or NULL */
    const ct_table *quotable; /* of what either has printed: the words of its sources; or NULL */
} ct_input_roles;

typedef struct ct_input {
    const char *path;   /* for reports, and not through a link; "-" is standard input */
    const char *real;   /* NULL for a pipe. It may lead into an archive. */
    const ct_str *text; /* its content, if that is in memory; otherwise NULL */
    const ct_settings *settings;
    ct_input_route route;
    ct_input_packing packing;
    ct_input_roles roles;
    const char *obstacle; /* why it may not be rewritten, or NULL */
    bool named;           /* by the user, and not found in a folder or handed over in a batch */
    bool verbatim;        /* it is only copied to an output folder, to make a package whole there */
    bool is_guess;        /* under --used-by: its name does not tell whether it is evidence */
    bool is_missing_submodule; /* under --used-by: a folder that git has not checked out */
} ct_input;

/* As ct_source_open(). */
bool ct_input_open(const ct_input *input, ct_source *source);
/* As ct_source_whole(). */
static inline ct_str ct_input_text(ct_arena *arena, const ct_input *input) {
    return ct_source_whole(arena, input->path, input->text);
}

/* The real path by which Flux and Argo CD reach it: its own, or its kustomization's. Or NULL. */
static inline const char *ct_input_stands_at(const ct_input *input) {
    return input->roles.built_by ? input->roles.built_by->built->files.members.at[0].real_path
                                 : input->real;
}

/* For a CRD in it. A kustomization that lists the file says what it is, and otherwise its path is a
 * hint. */
ct_extent ct_input_extent(const ct_input *input, const ct_object *object);

bool ct_input_lies_in(const ct_input *input, const ct_input_package *package);
bool ct_input_lies_below(const ct_input *input, const char *folder);
/* For a printed command: a name for the output folder if -i cannot rewrite the file, or NULL. */
const char *ct_input_needs_output(const ct_input *input);
/* Whether one of its packages is left alone. */
bool ct_input_is_left_alone(const ct_input *input);

#endif
