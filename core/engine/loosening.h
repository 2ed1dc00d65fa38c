/* What `strip` and `fit` both say, before and after a pass that may loosen. */
#ifndef CT_ENGINE_LOOSENING_H
#define CT_ENGINE_LOOSENING_H

#include "engine/doc.h"

/* False, having recorded a problem, if it shows no use at all: everything would be loosened. */
bool ct_loosening_has_evidence(ct_result *result, const ct_usage *usage);
/* Warns if the evidence cannot show which of the CRD's fields are unused. */
void ct_loosening_warn_if_whole(ct_doc *doc, const ct_crd *crd, const ct_usage *usage);
/* Says once what loosening has cost, and what `usage`, which may be NULL, could not show. */
void ct_loosening_conclude(ct_result *result, const ct_usage *usage);

#endif
