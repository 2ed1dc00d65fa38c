/* Makes good on a rule's offer to fit the whole set into a budget of memory. */
#ifndef CT_ENGINE_MEMORY_REMEDY_H
#define CT_ENGINE_MEMORY_REMEDY_H

#include "engine/inputs.h"

/* If the finding has such a remedy, that becomes a command with its saving if a trial succeeds. If
 * not, it becomes advice, or goes where the budget is plainly out of reach. */
void ct_memory_remedy_settle(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                             ct_finding *finding);

#endif
