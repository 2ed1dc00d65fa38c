/* Notes the CRDs whose copies differ in more than documentation. */
#ifndef CT_ENGINE_COMMANDS_DIFFERING_COPIES_H
#define CT_ENGINE_COMMANDS_DIFFERING_COPIES_H

#include "engine/pass/doc.h"

/* After the main pass. It reads the files that hold copies once more, so that a set without copies
 * pays nothing. */
void ct_differing_copies_report(const ct_pass *pass, ct_result *result);

#endif
