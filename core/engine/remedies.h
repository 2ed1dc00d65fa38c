/* Makes good on the commands that rules offer. Each is tried as a checked plan, and then either
 * written out, with what it saves, or withdrawn. */
#ifndef CT_ENGINE_REMEDIES_H
#define CT_ENGINE_REMEDIES_H

#include "engine/doc.h"
#include "lint/dispatch.h"

/* For the findings about one CRD. */
void ct_remedies_price(ct_doc *doc, const ct_crd *crd, const ct_proposals *proposals);
/* At the end of a document: writes out the commands that are left in its findings. */
void ct_remedies_write(ct_doc *doc);
/* Both steps, for a finding about the whole set or about a package. */
void ct_remedies_of_set(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                        ct_finding *finding);

#endif
