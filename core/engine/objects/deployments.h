/* Finds the Flux Kustomizations and the Argo CD Applications among some inputs. */
#ifndef CT_ENGINE_OBJECTS_DEPLOYMENTS_H
#define CT_ENGINE_OBJECTS_DEPLOYMENTS_H

#include "engine/inputs/kustomizations.h"

/* Adds what Flux builds, and what Argo CD patches. The inputs gain the hidden folders that a path
 * of either names. That reads all the inputs once more, so ct_may_have_kustomized() and the next
 * function tell whether it is needed. */
void ct_deployments_read(const ct_options *options, ct_overlays *overlays, ct_result *result,
                         ct_inputs *inputs);
bool ct_inputs_hide_deployable(const ct_inputs *inputs);

#endif
