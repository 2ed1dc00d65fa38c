/* `fit`: removes as little documentation as the limits need. */
#include "engine/command.h"

#include "engine/crd_fit.h"
#include "engine/package_fit.h"

bool ct_run_fit(const ct_options *options, ct_result *result) {
    ct_inputs inputs;
    if (!ct_command_open_inputs(options, result, &inputs))
        return false;
    for (size_t i = 0; i < inputs.packages.len; i++) {
        ct_input_package *package = inputs.packages.at[i];
        ct_goal goal = ct_fit_goal(options, package->settings);
        if (package->files && goal.limits & ct_input_package_limit(package))
            ct_package_fit(options, result, &inputs, package, &goal);
    }
    ct_pass pass = {.options = options,
                    .inputs = &inputs,
                    .visit = ct_fit_document,
                    .output = &options->output};
    ct_command_run_pass(&pass, result);
    ct_result_warn_unmatched(result, "keep", &options->keep.fields);
    return true;
}
