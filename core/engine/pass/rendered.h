/* The CRDs that Helm prints, under --rendered and --render. They stand in for what crdtrim could
 * only estimate from templates. */
#ifndef CT_ENGINE_PASS_RENDERED_H
#define CT_ENGINE_PASS_RENDERED_H

#include "engine/pass/pass.h"

/* An input for each template that has printed a CRD, with those CRDs as its text. */
ct_inputs ct_rendered_inputs(ct_arena *arena, const ct_inputs *inputs,
                             const ct_input_package *package, const ct_rendering *rendering);
/* Fills `inputs->rendered`, once the packages are loaded. */
void ct_rendered_read_costs(const ct_options *options, ct_result *result, ct_inputs *inputs);
/* After a pass that rewrites nothing: makes the same pass over what Helm has printed, and corrects
 * and completes the first one's CRDs and findings. */
void ct_rendered_merge(const ct_pass *pass, ct_doc_results *results, ct_arena *arena);

#endif
