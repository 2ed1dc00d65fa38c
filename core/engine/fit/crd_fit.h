/* Fits the CRDs of one document. `fit` does so once, and the trials of a package or of the whole
 * set many times. */
#ifndef CT_ENGINE_FIT_CRD_FIT_H
#define CT_ENGINE_FIT_CRD_FIT_H

#include "engine/pass/doc_cache.h"

/* What holds for all documents of a pass. */
typedef struct ct_fitting {
    const ct_options *options; /* of `fit`, which need not be the command that runs */
    const ct_goal *goal;       /* NULL for that of each file's settings */
    unsigned allowed;          /* CT_ALLOW_* */
    const ct_usage *usage;     /* of --used-by, or NULL */
    const ct_table *history;   /* these three are as in a ct_pass */
    ct_definitions definitions;
    ct_doc_cache *cache;
    ct_floors floors; /* of the whole set; a file's packages may raise them */
    /* For a trial of one package: its floors, in place of those that it has. */
    const ct_input_package *package;
    ct_floors package_floors;
    /* What is to go whether or not anything needs it, or NULL. It gets `removals_data`. */
    ct_request (*removals)(ct_doc *doc, ct_doc_crd one, const void *data);
    const void *removals_data;
    ct_edits given; /* what that has asked of the CRD at hand */
    /* Gives a goal's `added_bytes`; or NULL. */
    int64_t (*added_bytes)(ct_arena *arena, const ct_crd *crd);
} ct_fitting;

ct_goal ct_fit_goal(const ct_options *options, const ct_settings *settings);
/* The pass that fits the inputs, without an output. */
ct_pass ct_fit_pass(const ct_inputs *inputs, const ct_fitting *fitting);
/* What the fitting asks of each of the document's CRDs. It reports those that cannot fit. */
ct_request *ct_fit_requests(ct_doc *doc, const ct_fitting *fitting);
/* The request of its `removals`; `*own` becomes the fitting for that CRD. */
ct_request ct_fit_removals(ct_doc *doc, ct_doc_crd one, const ct_fitting *fitting, ct_fitting *own);
/* A pass's `visit`, whose `data` is a ct_fitting. */
void ct_fit_document(ct_doc *doc, const void *data);
/* What that would do to one CRD, and all the candidates that it would leave. */
ct_fit ct_fit_survey(ct_doc *doc, const ct_crd *crd, const ct_fitting *fitting);
/* With the hints of the enabled rules. There is no validation unless `fitting` allows it. The
 * CRDs of a cached document are ranked once for each `allowed`. */
ct_fit_choices ct_fit_choices_of(ct_doc *doc, const ct_crd *crd, const ct_fitting *fitting);
/* What may be done, as in "removing documentation". */
const char *ct_fit_means(unsigned allowed);
/* Adds to a finding that something cannot fit how near it came. */
void ct_fit_explain_shortfall(ct_arena *arena, ct_finding *finding, ct_overrun overrun,
                              unsigned allowed);

#endif
