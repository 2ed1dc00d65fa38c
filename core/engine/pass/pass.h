/* One pass over the inputs: reads each document on the worker pool, hands it to a command, writes
 * the files if the command rewrites, and gathers what comes back in the order of the inputs. */
#ifndef CT_ENGINE_PASS_PASS_H
#define CT_ENGINE_PASS_PASS_H

#include "engine/inputs/inputs.h"
#include "lint/baseline.h"
#include "lint/linter.h"

#include <signal.h>

/* What is left of one document, or of all, once the text is gone. */
typedef struct ct_doc_results {
    ct_crd_results crds;
    ct_findings findings;
    ct_records records;
    ct_problems problems;
    CT_VEC(void *) items; /* the visitor's own */
    size_t ignored;       /* findings that `ignore` hid */
} ct_doc_results;

/* Which of Crossplane's definitions count as the CRDs that they generate. */
typedef enum ct_definitions {
    CT_DEFINITIONS_AS_OBJECTS, /* none, as for a pass that writes or verifies manifests */
    CT_DEFINITIONS_AS_CRDS,
    CT_DEFINITIONS_TO_ACTIVATE /* the managed ones, each as if it were active */
} ct_definitions;

struct ct_doc;

/* What is asked of a pass. */
typedef struct ct_pass {
    const ct_options *options;
    const ct_inputs *inputs;
    void (*visit)(struct ct_doc *doc, const void *data); /* on any thread; may be NULL */
    const void *data;
    const ct_output_options *output; /* NULL unless the pass rewrites */
    ct_definitions definitions;
    bool version_sizes;    /* break each CRD down to its versions */
    bool only_edits_docs;  /* and runs no rule but the guards */
    bool judges_templates; /* one with CRDs that Helm cannot render is an error */

    /* For a pass that takes CRDs for objects like any other, and neither models nor prices them.
     * Its visitor also gets the templates that do not parse. */
    bool only_finds_objects;
    /* A later pass relies on it to have reported all that it has visited, even in a List with a
     * mistake. */
    bool is_survey;
    /* Each may be NULL, and gets `data`. The first says whether a document is worth reading. The
     * second says whether a file that does not parse may hold what the pass is after; by default,
     * that is a CRD. */
    bool (*wants)(const ct_input *input, ct_str document, const void *data);
    bool (*shows_in)(ct_str file, const void *data);

    /* What is known of the CRDs from elsewhere. Each may be NULL. */
    const ct_baseline *baseline;
    const ct_table *history;          /* a CRD's name to its ct_crd_history */
    const struct ct_usage *usage;     /* the versions in use, which no edit may drop */
    const struct ct_printed *printed; /* what the same pass has found in Helm's output */
    const struct ct_patches *patches; /* of kustomize, which an edit may leave without a target */

    struct ct_doc_cache *cache; /* shared with other passes over the same files, or NULL */
} ct_pass;

typedef struct ct_pass_result {
    ct_doc_results docs;
    ct_table rewritten; /* the new text of the files in packages and containers: see
                           ct_package_measure() */
    ct_strvec changed;  /* paths */
    ct_table emptied;   /* those of them in which no document is left */
    ct_strvec unedited; /* paths of the files that cannot be edited: broken, or too dynamic */
    CT_VEC(const ct_input *) voids; /* they hold only what a failed command leaves */
    ct_strvec stale;     /* files in the output folder whose input is now left out whole */
    ct_problems skipped; /* files that do not parse, and show no sign of a CRD */
    int stream_error;    /* an errno value, or 0 */
} ct_pass_result;

/* While files are written, an interrupt waits, so as to leave no temporary file. */
sigset_t ct_signals_to_defer(bool writes_files);
/* The result is in the arena. */
ct_pass_result ct_pass_run(const ct_pass *pass, ct_arena *arena);
/* The same, but nothing is written: the result says what would have been. */
ct_pass_result ct_pass_try(ct_pass pass, ct_arena *arena);

#endif
