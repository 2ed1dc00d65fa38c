/* The commands, which have a file each. Only this folder knows which one runs. */
#ifndef CT_ENGINE_COMMANDS_COMMANDS_H
#define CT_ENGINE_COMMANDS_COMMANDS_H

#include "engine/pass/main_pass.h"

/* Each gives false, having recorded a problem, if it could not start. */
bool ct_run_check(const ct_options *options, ct_result *result);
bool ct_run_size(const ct_options *options, ct_result *result);
bool ct_run_strip(const ct_options *options, ct_result *result);
bool ct_run_fit(const ct_options *options, ct_result *result);
bool ct_run_select(const ct_options *options, ct_result *result);
bool ct_run_verify(const ct_options *options, ct_result *result);
bool ct_run_diff(const ct_options *options, ct_result *result);
bool ct_run_validate(const ct_options *options, ct_result *result);
bool ct_run_vendor(const ct_options *options, ct_result *result);

/* Adds what `validate` finds in the objects under --used-by, but for its notes on the whole. */
void ct_validate_evidence(const ct_options *options, ct_result *result, ct_inputs *objects,
                          const ct_inputs *crds);

#endif
