/* The commands, which have a file each, and the first and last steps that they share. */
#ifndef CT_ENGINE_COMMAND_H
#define CT_ENGINE_COMMAND_H

#include "engine/pass.h"

/* Each gives false, having recorded a problem, if it could not start. */
bool ct_run_check(const ct_options *options, ct_result *result);
bool ct_run_size(const ct_options *options, ct_result *result);
bool ct_run_strip(const ct_options *options, ct_result *result);
bool ct_run_fit(const ct_options *options, ct_result *result);
bool ct_run_select(const ct_options *options, ct_result *result);
bool ct_run_verify(const ct_options *options, ct_result *result);
bool ct_run_diff(const ct_options *options, ct_result *result);

/* Finds the files under the options' paths, and measures the packages among them. False, having
 * recorded a problem, if the command cannot go on, as when its output would overwrite an input. */
bool ct_command_open_inputs(const ct_options *options, ct_result *result, ct_inputs *inputs);
/* Runs the command's main pass, and adds its CRDs, findings, packages and totals to the result. */
void ct_command_run_pass(ct_pass *pass, ct_result *result);
/* A step of that: records as unseen the inputs that hold only what a failed command leaves. */
void ct_command_record_voids(const ct_pass *pass, ct_result *result);
/* For a command whose success says that the CRDs are fine: fails it if it has read none, and some
 * input may have been meant as one. */
void ct_command_require_crds(const ct_options *options, ct_result *result);

#endif
