/* What `strip` and `fit` both say, before and after a pass that may loosen. */
#ifndef CT_ENGINE_PASS_LOOSENING_H
#define CT_ENGINE_PASS_LOOSENING_H

#include "engine/pass/doc.h"

/* False, having recorded a problem, if it shows no use at all: everything would be loosened. */
bool ct_loosening_has_evidence(ct_result *result, const ct_usage *usage);
/* Says why the CRD stays whole or, if a blind spot of the evidence is why, marks it for what
 * follows. */
void ct_loosening_warn_if_whole(ct_doc *doc, ct_doc_crd one, const ct_usage *usage);
/* After the pass: names the blind spots that have kept CRDs whole. */
void ct_loosening_withhold(const ct_options *options, ct_result *result, ct_usage *usage,
                           ct_severity severity);
/* Says once what loosening has cost, and what `usage`, which may be NULL, could not show. */
void ct_loosening_conclude(const ct_options *options, ct_result *result, const ct_usage *usage);

#endif
