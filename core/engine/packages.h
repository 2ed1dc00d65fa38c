/* Loads and measures the charts and bundles among the inputs, and tells each file of its own. */
#ifndef CT_ENGINE_PACKAGES_H
#define CT_ENGINE_PACKAGES_H

#include "engine/inputs.h"

/* False, having recorded a problem, if the command cannot go on. */
bool ct_packages_load(const ct_options *options, ct_result *result, ct_inputs *inputs);
/* Those of the files that lie in the package. */
ct_inputs ct_inputs_of_package(ct_arena *arena, const ct_inputs *inputs,
                               const ct_input_package *package);

#endif
