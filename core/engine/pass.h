/* One pass over the inputs: reads each document on the worker pool, hands it to a command, writes
 * the files if the command rewrites, and gathers what comes back in the order of the inputs. */
#ifndef CT_ENGINE_PASS_H
#define CT_ENGINE_PASS_H

#include "cel/cache.h"
#include "engine/inputs.h"
#include "lint/baseline.h"
#include "lint/linter.h"

/* What is left of a document or of a whole pass, once the text is gone. */
typedef struct ct_pass_results {
    ct_crd_results crds;
    ct_findings findings;
    ct_records records;
    ct_problems problems;
    CT_VEC(void *) items; /* the command's own */
    size_t ignored;       /* findings that `ignore` hid */
} ct_pass_results;

struct ct_doc;

typedef struct ct_pass {
    /* Given. */
    const ct_options *options;
    const ct_inputs *inputs;
    void (*visit)(struct ct_doc *doc, const void *data); /* on any thread; may be NULL */
    const void *data;
    const ct_output_options *output; /* NULL unless the pass rewrites */
    const ct_baseline *baseline;     /* may be NULL */
    const ct_table *history;         /* from --saved, as in ct_safeguards; may be NULL */
    bool version_sizes;              /* break each CRD down to its versions */
    bool judges_templates;           /* one with CRDs that Helm cannot render is an error */
    ct_arena *arena;                 /* for all that follows */

    ct_cel_cache *cel_cache; /* while it runs */
    ct_pass_results results;
    ct_table rewritten; /* the new text of the files in packages and containers: see
                           ct_package_measure() */
    ct_strvec changed;  /* paths */
    ct_table emptied;   /* those of them in which no document is left */
    ct_strvec unedited; /* paths of the files that cannot be edited: broken, or too dynamic */
    CT_VEC(const ct_input *) voids; /* they hold only what a failed command leaves */
    ct_strvec stale;     /* files in the output folder whose input is now left out whole */
    ct_table reported;   /* the paths that the pass itself has made a finding about */
    ct_problems skipped; /* files that do not parse, and show no sign of a CRD */
    int stream_error;    /* an errno value, or 0 */
} ct_pass;

void ct_pass_run(ct_pass *pass);

#endif
