/* From paths to files: sorted, each real file once, with the charts and bundles among them.
 * All is in the result's arena. */
#ifndef CT_ENGINE_INPUTS_H
#define CT_ENGINE_INPUTS_H

#include "engine/result.h"
#include "manifest/source.h"
#include "package/package.h"

typedef struct ct_input_package {
    ct_package_type type;
    const char *folder;
    const ct_settings *settings;   /* those of the file that marks it */
    const ct_package_files *files; /* NULL until it is measured, and if that failed */
    ct_package before;
    uint64_t floor;  /* for `fit`: see ct_goal */
    bool left_alone; /* by `fit`, because it cannot fit */
} ct_input_package;

static inline unsigned ct_input_package_limit(const ct_input_package *package) {
    return package->type == CT_PACKAGE_HELM ? CT_LIMIT_HELM : CT_LIMIT_OLM;
}

typedef struct ct_input {
    const char *path;     /* as the user would write it; "-" is standard input */
    const char *relative; /* to the path that it was found under */
    const char *real;     /* NULL unless it is a regular file */
    const ct_str *text;   /* its content, if that is in memory; otherwise NULL */
    const ct_settings *settings;
    ct_input_package *package;
    bool named; /* by the user, and not found in a folder or handed over in a batch */
    bool is_template;
    bool in_chart; /* under the templates/ or the crds/ of one */
    bool verbatim; /* the rest of a package, which is copied to an output folder to make it one too
                    */
} ct_input;

typedef struct ct_inputs {
    CT_VEC(ct_input) files;
    CT_VEC(ct_input_package *) packages;
    ct_table rendered; /* a CRD's name to its ct_cost in the output of `helm template` */
} ct_inputs;

/* The manifests under the paths. What cannot be listed is recorded as a problem. */
ct_inputs ct_inputs_find(const ct_options *options, ct_result *result, const char *const *paths,
                         size_t count);
/* The same, but templates and programs count too, nothing is excluded, and there are no packages.
 */
ct_inputs ct_inputs_find_evidence(const ct_options *options, ct_result *result,
                                  const char *const *paths, size_t count);
/* As ct_source_open(). */
bool ct_input_open(const ct_input *input, ct_source *source);

/* The language of a program that may compose resources, by its name, or NULL. */
const char *ct_program_language(const char *path);

#endif
