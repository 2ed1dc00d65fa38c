/* Makes one finding of those that say the same about several copies of a CRD. */
#ifndef CT_ENGINE_COMMANDS_MERGE_FINDINGS_H
#define CT_ENGINE_COMMANDS_MERGE_FINDINGS_H

#include "lint/finding.h"

/* The worst stays, with the others' places in `also_in`, and with commands that do what all of
 * their commands did. The findings must be in the order of the inputs, with their commands written.
 */
void ct_merge_findings(ct_arena *arena, ct_findings *findings);

#endif
