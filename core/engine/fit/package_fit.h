/* Fits a whole chart or bundle. Compressed sizes do not add up, so this goes by trial: each trial
 * rewrites the package's files in memory, with one floor for all of its CRDs, and packs them. */
#ifndef CT_ENGINE_FIT_PACKAGE_FIT_H
#define CT_ENGINE_FIT_PACKAGE_FIT_H

#include "engine/fit/crd_fit.h"

ct_overrun ct_package_overrun(ct_headroom headroom, const ct_package *size);
/* Sets the package's `floors` for the final pass, or reports that it cannot fit. */
void ct_package_fit(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                    ct_input_package *package, const ct_fitting *fitting);
/* Whether that would succeed by removing documentation. */
bool ct_package_can_fit(const ct_options *options, const ct_inputs *inputs,
                        ct_input_package *package, const ct_goal *goal);
/* The files for which `strip --minify` would meet the goal, or none. */
ct_strvec ct_package_files_to_minify(const ct_options *options, ct_arena *arena,
                                     const ct_inputs *inputs, ct_input_package *package,
                                     const ct_goal *goal);

#endif
