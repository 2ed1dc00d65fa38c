/* Whether a CRD is in use, for the commands that leave out the others. */
#ifndef CT_ENGINE_PASS_SELECTION_H
#define CT_ENGINE_PASS_SELECTION_H

#include "engine/pass/doc.h"

/* Its `text` is NULL if there is none. A CRD that only a blind spot keeps is marked as such. */
ct_keep_reason ct_reason_to_keep(const ct_doc *doc, const ct_usage *usage, ct_doc_crd one);

#endif
