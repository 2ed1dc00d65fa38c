/* Under --render: what kustomize builds of the kustomizations among some inputs. */
#ifndef CT_ENGINE_INPUTS_BUILDS_H
#define CT_ENGINE_INPUTS_BUILDS_H

#include "engine/inputs/inputs.h"

/* Each PATH that is a kustomization, and below the other PATHs those that no other lists. */
ct_input_kustomizations ct_builds_choose(ct_arena *arena, const ct_inputs *inputs);
/* Builds those, but for components. One that is refused or fails is a problem if it is a PATH, and
 * otherwise a warning; its files are then read as they are. A second call does nothing. */
void ct_builds_run(const ct_options *options, ct_result *result, ct_inputs *inputs);
/* The one at the same place in another side, or NULL. */
ct_input_kustomization *ct_kustomization_twin(const ct_inputs *side,
                                              const ct_input_kustomization *one);
/* For two sides: forgets each build that has failed on the other side. */
void ct_builds_match(ct_inputs *old, ct_inputs *now);
/* Runs them, and puts what they print in place of their files. */
void ct_builds_replace(const ct_options *options, ct_result *result, ct_inputs *inputs);
/* The first build that has taken objects or edits from the file, or NULL. `real` may be NULL. */
const ct_input_kustomization *ct_build_that_read(const ct_inputs *inputs, const char *real);

#endif
