/* For `diff --render`: what the output of `helm template` does not show. */
#ifndef CT_ENGINE_COMMANDS_DIFF_RENDERED_H
#define CT_ENGINE_COMMANDS_DIFF_RENDERED_H

#include "engine/inputs/inputs.h"

/* After the comparison, with the inputs as they were found. It moves each place in Helm's output to
 * its template. It reports the templates with CRDs that printed none, and those with a new
 * condition that may come out otherwise in a cluster. */
void ct_diff_rendered_finish(ct_result *result, const ct_inputs *old, const ct_inputs *now);

#endif
