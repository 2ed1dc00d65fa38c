/* Under --render: what kustomize builds of the kustomizations among some inputs. */
#ifndef CT_ENGINE_INPUTS_BUILDS_H
#define CT_ENGINE_INPUTS_BUILDS_H

#include "engine/inputs/inputs.h"

/* Builds each PATH that is a kustomization, and below the other PATHs those that no other lists.
 * One that is refused or fails is a problem if it is a PATH, and otherwise a warning; its files are
 * then read as they are. A second call does nothing. */
void ct_builds_run(const ct_options *options, ct_result *result, ct_inputs *inputs);
/* For two sides: forgets each build that has failed on the other side. */
void ct_builds_match(ct_inputs *old, ct_inputs *now);
/* Runs them, and puts what they print in place of their files. */
void ct_builds_replace(const ct_options *options, ct_result *result, ct_inputs *inputs);
/* Whether a build has taken objects or edits from the file. `real` may be NULL. */
bool ct_builds_have_read(const ct_inputs *inputs, const char *real);

#endif
