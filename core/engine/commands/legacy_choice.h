/* A chart may keep a CRD in v1beta1 for the old clusters that need it. A finding about the
 * `apiVersion` of such a CRD holds only if Helm prints it, which a rule cannot see: the `if` may
 * stand in an earlier document, or in another file. */
#ifndef CT_ENGINE_COMMANDS_LEGACY_CHOICE_H
#define CT_ENGINE_COMMANDS_LEGACY_CHOICE_H

#include "engine/pass/doc.h"

/* Before the rules run: sets the CRD's `condition`. */
void ct_legacy_choice_find(const ct_doc *doc, const ct_crd *crd);
/* After the pass: drops those about a CRD that values choose, if a chart also has it in v1. */
void ct_legacy_choice_finish(ct_result *result);

#endif
