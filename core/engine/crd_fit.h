/* Fits the CRDs of one document. `fit` does so once, and the trials of a package many times. */
#ifndef CT_ENGINE_CRD_FIT_H
#define CT_ENGINE_CRD_FIT_H

#include "engine/doc.h"

/* A pass's `visit`; `data` is the ct_goal. */
void ct_fit_document(ct_doc *doc, const void *data);
/* With the hints of the enabled rules. */
ct_candidates ct_fit_candidates_of(ct_doc *doc, const ct_crd *crd);
/* Adds to a finding that something cannot fit how near it came. */
void ct_fit_explain_shortfall(ct_arena *arena, ct_finding *finding, ct_overrun overrun);

#endif
