/* What an invocation and the configuration ask of a command. The caller owns it; the engine only
 * reads it, but for the `matched` flag of each field. A member that is not the command's own is
 * ignored. */
#ifndef CT_CONFIG_OPTIONS_H
#define CT_CONFIG_OPTIONS_H

#include "config/settings.h"
#include "rewrite/docs.h"
#include "rewrite/fit.h"

#include <stdio.h>

typedef struct ct_input_options {
    ct_strvec paths;   /* files and folders; "-" is standard input */
    ct_strvec exclude; /* globs */
    /* The real paths of files and folders that are no input. A chart among them is still at hand
     * for a release. */
    ct_strvec left_out;
    const char *rendered;            /* the output of `helm template`, or NULL */
    bool render;                     /* run `helm template` on each chart */
    ct_strvec values;                /* files to pass to it */
    const char *release, *namespace; /* to pass to it; each may be NULL */
    bool batch;                      /* the files are only some of a repository's */
    bool obeys_git;                  /* the user named no path, so what git ignores is left out */
    bool is_whole_project;           /* the user named no path, or only `.` */
    ct_strvec vendored;       /* the absolute paths of the folders that the run fills with CRDs */
    const ct_table *quotable; /* as in manifest/words.h, for the CRDs of plain files */
    /* If set, "-" is this text, and standard input is not read. */
    const ct_str *text;
    bool text_is_template;
} ct_input_options;

typedef enum ct_destination {
    CT_NOWHERE,
    CT_TO_STREAM,
    CT_IN_PLACE,
    CT_TO_FOLDER,
    CT_TO_DIFF /* a patch, on the stream */
} ct_destination;

typedef struct ct_output_options {
    ct_destination destination;
    FILE *stream;
    const char *folder;
    bool check; /* each file that would change is a finding */
} ct_output_options;

static inline bool ct_output_writes_files(const ct_output_options *output) {
    return output && (output->destination == CT_IN_PLACE || output->destination == CT_TO_FOLDER);
}

static inline bool ct_output_uses_stream(const ct_output_options *output) {
    return output && (output->destination == CT_TO_STREAM || output->destination == CT_TO_DIFF);
}

typedef struct ct_check_options {
    const char *baseline, *write_baseline; /* paths; each may be NULL */
} ct_check_options;

typedef struct ct_strip_options {
    bool docs; /* as `docs_request` narrows it */
    ct_docs_request docs_request;
    bool stub_unserved, loosen_unused, drop_unused_versions, minify;
    ct_fields drop_versions; /* a version's name, or `*`, as a path of one segment */
    ct_fields collapses, loosenings;
    ct_loaded_rules fixes;
} ct_strip_options;

typedef struct ct_fit_options {
    unsigned allowed;   /* CT_ALLOW_*: what may go besides documentation */
    int64_t max_memory; /* for the set's heap_bytes, or 0 */
} ct_fit_options;

typedef struct ct_select_options {
    ct_strvec patterns;
    ct_strvec against; /* paths of activation policies */
    bool makes_policy; /* of the result, which may then not be empty */
    bool prints_list;  /* in place of manifests */
    bool lists_unused;
    bool only_checks_policy; /* that of `against`, and prints no selection */
} ct_select_options;

typedef struct ct_validate_options {
    ct_strvec crds; /* paths; without any, the CRDs are among the inputs */
    bool emits_stored;
} ct_validate_options;

enum { CT_REMOVE_DOCS = 1, CT_REMOVE_CRDS = 2, CT_REMOVE_VERSIONS = 4, CT_REMOVE_FIELDS = 8 };

typedef struct ct_vendor_options {
    unsigned removals; /* CT_REMOVE_* */
    bool accepts;      /* what the new result breaks of the earlier one */
    /* Without a PATH, the options of each entry of the configuration; otherwise just these. */
    CT_VEC(const struct ct_options *) entries;
} ct_vendor_options;

/* To price loosening takes longer than all the rest of `size`, so beyond this many copies of CRDs
 * it must be asked for. */
enum { CT_MOST_CRDS_FOR_LOOSENING_LEVERS = 300 };

typedef struct ct_options {
    ct_invocation invocation; /* with the configuration's keys among its arguments */
    const ct_settings *settings;
    ct_input_options input;
    ct_output_options output;
    size_t threads;
    int fail_on;      /* as ct_finding_fails() takes it */
    bool field_sizes; /* break each CRD down to its fields; `size` also gives it its own levers */
    bool hides_cel_costs; /* no report shows a `cel_cost`, unless edits change it */
    bool all_levers;      /* price loosening, however many CRDs there are */
    ct_keep keep;         /* with what the configuration keeps */
    ct_strvec used_by;    /* paths that show which kinds are in use */
    ct_strvec saved;      /* paths of `kubectl get` output */
    ct_headroom headroom;
    ct_check_options check;
    ct_strip_options strip;
    ct_fit_options fit;
    ct_select_options select;
    ct_validate_options validate;
    ct_vendor_options vendor;
} ct_options;

static inline void ct_tell_progress(const ct_options *options, ct_progress_event event,
                                    size_t count) {
    const ct_setup *setup = options->settings->setup;
    if (setup->on_progress)
        setup->on_progress(setup->progress_data, event, count);
}

/* The one way from an invocation to its options, which are in the arena and the setup. For the main
 * thread, between passes. */
ct_problem ct_options_make(ct_options *options, ct_arena *arena, ct_setup *setup,
                           const ct_invocation *given);

#endif
