/* Runs a command that a report is about to print, without writing anything. For the main thread,
 * between passes. */
#ifndef CT_ENGINE_ADVICE_TRIAL_H
#define CT_ENGINE_ADVICE_TRIAL_H

#include "engine/advice/advisor.h"

/* Gives whether a `fit` succeeds on the very CRDs that `result` has counted, and if so sets the
 * lever's `saves` and `crds`. */
bool ct_trial_price(const ct_advisor *advisor, const ct_result *result, const ct_remedy *remedy,
                    ct_lever *lever);
/* Settles the loss of each remedy that awaits a trial. The edits that a finding adopts do not tell:
 * `--fix` may name other rules, and it edits every CRD of its files. */
void ct_trial_settle_losses(const ct_advisor *advisor, const ct_result *result,
                            ct_findings findings);

#endif
