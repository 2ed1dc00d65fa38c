/* The steps that the commands which read one set share: to open their inputs, and to run the pass
 * that their report is about. */
#ifndef CT_ENGINE_PASS_MAIN_PASS_H
#define CT_ENGINE_PASS_MAIN_PASS_H

#include "engine/pass/render_proof.h"

/* Finds the files under the options' paths, and measures the packages among them. False, having
 * recorded a problem, if the command cannot go on, as when its output would overwrite an input. */
bool ct_main_pass_open(const ct_options *options, ct_result *result, ct_input_needs needs,
                       ct_inputs *inputs);
/* Adds the pass's CRDs, findings, packages and totals to the result. `judge` may be NULL. */
ct_pass_result ct_main_pass_run(const ct_pass *pass, ct_result *result, ct_printed_judge *judge);
/* The last step of that, for a pass that was run on its own. */
void ct_main_pass_gather(const ct_pass *pass, const ct_pass_result *done, ct_result *result);
/* Records as unseen the inputs that hold only what a failed command leaves. Unless `all_matter`,
 * one that was found in a folder needs some sign that it was to hold a CRD. */
void ct_record_void_inputs(const ct_pass_result *done, ct_result *result, bool all_matter);
/* For a command whose success says that the CRDs are fine: fails it if it has read none, and some
 * input may have been meant as one. */
void ct_require_crds(const ct_options *options, ct_result *result);

#endif
