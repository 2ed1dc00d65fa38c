/* What the user should know of a selection before relying on it. All come after the pass. */
#ifndef CT_ENGINE_COMMANDS_SELECT_WARNINGS_H
#define CT_ENGINE_COMMANDS_SELECT_WARNINGS_H

#include "engine/pass/pass.h"
#include "usage/usage.h"

void ct_select_warn(const ct_pass *pass, const ct_pass_result *done, ct_result *result,
                    const ct_usage *usage);
/* Only of each pattern of --match that names no CRD. */
void ct_select_warn_of_patterns(const ct_options *options, ct_result *result);
/* Reports the kinds that are used or matched and that `policy` does not activate, or that there are
 * no such kinds to hold it against. */
void ct_select_check_policy(const ct_options *options, ct_result *result, const ct_usage *usage,
                            const ct_usage *policy);

#endif
