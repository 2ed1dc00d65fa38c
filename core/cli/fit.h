/* The parts of `fit`. */
#ifndef CT_CLI_FIT_H
#define CT_CLI_FIT_H

#include "cli/pass.h"
#include "rewrite/fit.h"

/* A pass's `document`; `data` is the ct_goal. */
void ct_fit_document(ct_doc *doc, const void *data);
ct_units ct_fit_units_of(ct_doc *doc, const ct_crd *crd);
void ct_fit_explain_shortfall(ct_arena *arena, ct_finding *finding, ct_overrun excess);

/* Sets the package's `floor` for the final pass, or reports that it cannot fit. */
void ct_fit_package(ct_session *session, const ct_inputs *inputs, ct_input_package *package,
                    const ct_goal *goal);

#endif
