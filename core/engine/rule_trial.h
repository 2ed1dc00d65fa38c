/* Finds out what `strip --fix` would lose with rules that do not say so in their flags. The edits
 * that a finding adopts do not tell: the command may name other rules, and it edits every CRD of
 * its files, whether that has a finding or not. */
#ifndef CT_ENGINE_RULE_TRIAL_H
#define CT_ENGINE_RULE_TRIAL_H

#include "engine/options.h"

/* Settles the loss of each command that awaits a trial. For the main thread, between passes. */
void ct_rule_trial_run(const ct_options *options, ct_findings findings);

#endif
