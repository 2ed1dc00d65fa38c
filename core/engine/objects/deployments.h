/* Finds the Flux Kustomizations and the Argo CD Applications among some inputs. */
#ifndef CT_ENGINE_OBJECTS_DEPLOYMENTS_H
#define CT_ENGINE_OBJECTS_DEPLOYMENTS_H

#include "engine/objects/kustomizations.h"

/* Adds what Flux builds, and what Argo CD patches. The inputs gain the hidden files that either
 * deploys. That reads all the inputs once more, so the next two tell whether it is needed. */
void ct_deployments_read(const ct_options *options, ct_overlays *overlays, ct_result *result,
                         ct_inputs *inputs);
bool ct_may_deploy(const ct_input *input, ct_str document);
bool ct_inputs_hide_deployable(const ct_inputs *inputs);

#endif
