/* Loads and measures the charts and bundles among the inputs, and tells each file of its own. */
#ifndef CT_ENGINE_INPUTS_PACKAGES_H
#define CT_ENGINE_INPUTS_PACKAGES_H

#include "engine/inputs/inputs.h"

/* False, having recorded a problem, if the command cannot go on. */
bool ct_packages_load(const ct_options *options, ct_result *result, ct_inputs *inputs);
/* The chart in the folder, under the user's values but neither rendered nor measured. NULL if it
 * cannot be loaded. */
const ct_package_files *ct_chart_unrendered(const ct_options *options, ct_result *result,
                                            const char *folder);
/* The chart as Helm renders it for a cluster whose CRDs add those APIs. A failure is in its
 * `error`, and is not reported. */
const ct_package_files *ct_chart_rendered(const ct_options *options, ct_result *result,
                                          const ct_input_package *package, ct_strvec apis);
/* The same, or NULL if the APIs make no difference to it. */
const ct_package_files *ct_chart_for_apis(const ct_options *options, ct_result *result,
                                          const ct_input_package *package, ct_strvec apis);
/* Whether it is one of the paths, or shows a sign of a CRD. Of another, all that cannot be seen is
 * passed over. */
bool ct_package_is_of_concern(const ct_inputs *inputs, const ct_input_package *package);
/* Those of the files that lie in the package. */
ct_inputs ct_inputs_of_package(ct_arena *arena, const ct_inputs *inputs,
                               const ct_input_package *package);

/* For a measured package: records as unseen the gaps on which it depends whether it fits, and gives
 * their kinds. */
unsigned ct_package_record_gaps(ct_result *result, const ct_inputs *inputs,
                                const ct_input_package *package);

#endif
