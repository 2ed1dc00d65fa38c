/* A chart may keep a CRD in v1beta1 for the old clusters that need it. A finding about the
 * `apiVersion` of such a CRD holds only if Helm prints it, which a rule cannot see: the `if` may
 * stand in an earlier document, or in another file. */
#ifndef CT_ENGINE_LEGACY_CHOICE_H
#define CT_ENGINE_LEGACY_CHOICE_H

#include "engine/doc.h"

/* Drops or softens that finding among the document's, from the `first` on. Takes the pass's items.
 */
void ct_legacy_choice_judge(ct_doc *doc, const ct_crd *crd, size_t first);
/* After the pass: drops the softened ones whose CRD a chart also has in v1. */
void ct_legacy_choice_finish(const ct_pass *pass, ct_result *result);

#endif
