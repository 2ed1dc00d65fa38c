/* What a command says under --check. */
#ifndef CT_ENGINE_COMMANDS_DRY_RUN_H
#define CT_ENGINE_COMMANDS_DRY_RUN_H

#include "engine/pass/pass.h"

/* Adds a finding, which fails the run, for each file that the pass would change. */
void ct_dry_run_report(const ct_options *options, const ct_pass_result *done, ct_result *result);

#endif
