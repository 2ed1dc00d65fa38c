/* Where the kustomizations among some inputs would print other CRDs than the files hold. kustomize
 * is not run for this, and one that --render has built adds only its unlisted files. */
#ifndef CT_ENGINE_INPUTS_UNAPPLIED_H
#define CT_ENGINE_INPUTS_UNAPPLIED_H

#include "engine/inputs/inputs.h"

/* For inputs as ct_inputs_find() gives them: the first such difference, of any kind. That is a
 * patch, a transformer or a setting that may change a CRD, a CRD that is not listed or that lies
 * outside the inputs, or a resource that is remote or generated. Its `what` is a clause that starts
 * with "this", or NULL if the files can stand for what is built. */
ct_unseen ct_kustomizations_differ(ct_arena *arena, const ct_inputs *inputs);
/* For `check`: reports the CRDs that are not listed, and counts the patches that were not applied.
 */
void ct_unapplied_report(ct_result *result, const ct_inputs *inputs);

#endif
