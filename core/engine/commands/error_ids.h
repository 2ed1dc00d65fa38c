/* Tells the errors of a rule apart, so that a baseline accepts only those that it saw. One finding
 * may stand for many errors, and shows only the first few. */
#ifndef CT_ENGINE_COMMANDS_ERROR_IDS_H
#define CT_ENGINE_COMMANDS_ERROR_IDS_H

#include "engine/pass/doc.h"

/* If a baseline is read or written: fills `errors` in each of the document's findings from `first`
 * on, which are those of the CRD or, if that is NULL, of the document as a whole. */
void ct_error_ids_add(ct_doc *doc, const ct_crd *crd, size_t first);
/* After the pass: gives their ids to the errors that name no CRD. */
void ct_error_ids_finish(ct_result *result, const ct_inputs *inputs);

#endif
