/* Tries and writes out the commands of findings about a package or about the whole set. */
#ifndef CT_ENGINE_ADVICE_SET_REMEDIES_H
#define CT_ENGINE_ADVICE_SET_REMEDIES_H

#include "engine/advice/advisor.h"
#include "engine/inputs/inputs.h"

void ct_remedies_of_set(const ct_advisor *advisor, ct_result *result, const ct_inputs *inputs,
                        ct_finding *finding);

#endif
