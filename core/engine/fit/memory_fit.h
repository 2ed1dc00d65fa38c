/* Fits a whole set into a budget of API server memory. The estimate is a sum, so one pass lists
 * what each candidate of each CRD would free, and the floors for all of them follow from that. */
#ifndef CT_ENGINE_FIT_MEMORY_FIT_H
#define CT_ENGINE_FIT_MEMORY_FIT_H

#include "engine/fit/crd_fit.h"

/* Sets the floors of `fitting`, or reports that the set cannot fit. Gives whether it can. */
bool ct_memory_fit(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                   ct_fitting *fitting);

#endif
