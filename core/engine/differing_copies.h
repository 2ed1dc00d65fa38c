/* Notes the CRDs whose copies differ in more than documentation. */
#ifndef CT_ENGINE_DIFFERING_COPIES_H
#define CT_ENGINE_DIFFERING_COPIES_H

#include "engine/doc.h"

/* For each document of the main pass. It does nothing unless the input cannot be read again. */
void ct_differing_copies_prepare(ct_doc *doc);
/* After that pass. It reads the files that hold copies once more, so that a set without copies pays
 * nothing. */
void ct_differing_copies_report(const ct_pass *pass, ct_result *result);

#endif
