/* From PATHs to files: sorted, each real file once, with the charts and bundles among them. */
#ifndef CT_CLI_INPUTS_H
#define CT_CLI_INPUTS_H

#include "cli/session.h"
#include "package/package.h"

typedef struct ct_input_package {
    ct_package_type type;
    const char *folder;
    const ct_package_files *files; /* NULL until ct_inputs_measure(), and if that failed */
    ct_package before;
    uint64_t floor;  /* for `fit`: see ct_goal */
    bool left_alone; /* by `fit`, because it cannot fit */
} ct_input_package;

typedef struct ct_input {
    const char *path;     /* as the user would write it; "-" is standard input */
    const char *relative; /* to the PATH that it was found under */
    const char *real;     /* NULL unless it is a regular file */
    ct_input_package *package;
    bool named; /* by the user, and not found in a folder or handed over in a batch */
    bool is_template;
    bool verbatim; /* the rest of a package, which -o copies so that the result is one too */
} ct_input;

typedef struct ct_inputs {
    CT_VEC(ct_input) files;
    CT_VEC(ct_input_package *) packages;
} ct_inputs;

/* With `as_evidence`, templates and programs count too, and nothing is excluded. What cannot be
 * listed is recorded as a problem. */
ct_inputs ct_inputs_find(ct_session *session, const char *const *paths, size_t count,
                         bool as_evidence);
/* The command's own operands, with their packages measured. False if it needs some and has none. */
bool ct_inputs_of_command(ct_session *session, ct_inputs *inputs);
/* Adds the packages to the report. `rewritten` is as for ct_package_measure(). */
void ct_inputs_report_packages(ct_session *session, const ct_inputs *inputs,
                               const ct_table *rewritten);

/* The language of a program that may compose resources, by its name, or NULL. */
const char *ct_program_language(const char *path);

#endif
