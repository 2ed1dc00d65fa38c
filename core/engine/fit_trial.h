/* Runs a `fit` that a report is about to print, without writing anything. */
#ifndef CT_ENGINE_FIT_TRIAL_H
#define CT_ENGINE_FIT_TRIAL_H

#include "engine/command_line.h"
#include "engine/inputs.h"

/* The command line, but for its offer, that edits all of the inputs. None of them may be a pipe. */
ct_command_line ct_fit_trial_line(ct_arena *arena, const ct_options *options,
                                  const ct_inputs *inputs);
/* Gives whether the command succeeds on the very CRDs that `result` has counted, and if so sets the
 * lever's `saves` and `crds`. For the main thread, between passes. */
bool ct_fit_trial_run(const ct_options *options, const ct_result *result,
                      const ct_command_line *line, ct_fit_options fit, ct_lever *lever);

#endif
