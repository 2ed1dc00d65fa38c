/* What a command's own inputs need of their CRDs: a chart or a kustomization may install objects
 * beside them. */
#ifndef CT_ENGINE_INPUTS_OWN_USE_H
#define CT_ENGINE_INPUTS_OWN_USE_H

#include "engine/inputs/inputs.h"
#include "usage/usage.h"

/* Adds to the usage what is installed with the CRDs: the objects of charts and kustomizations, and
 * those of a file that the user names. Those in a plain folder are examples. Gives what all their
 * roles watch. The packages must be loaded. */
ct_watches ct_own_use_read(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                           ct_usage *usage);

#endif
