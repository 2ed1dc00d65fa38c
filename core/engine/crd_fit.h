/* Fits the CRDs of one document. `fit` does so once, and the trials of a package many times. */
#ifndef CT_ENGINE_CRD_FIT_H
#define CT_ENGINE_CRD_FIT_H

#include "engine/doc.h"

ct_goal ct_fit_goal(const ct_options *options, const ct_settings *settings);
/* A pass's `visit`. `data` is a ct_goal, or NULL for that of each file's settings. */
void ct_fit_document(ct_doc *doc, const void *data);
/* With the hints of the enabled rules. */
ct_candidates ct_fit_candidates_of(ct_doc *doc, const ct_crd *crd);
/* Adds to a finding that something cannot fit how near it came. */
void ct_fit_explain_shortfall(ct_arena *arena, ct_finding *finding, ct_overrun overrun);

#endif
