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

/* What a pass has found, by keys that two passes share. */
typedef struct ct_pass_index {
    ct_table crds, findings, files;
} ct_pass_index;

/* What a pass has found in all that Helm has printed. Threads may share it. */
typedef struct ct_printed {
    ct_doc_results results;
    ct_pass_index by_file;
} ct_printed;

/* Whether Helm has printed CRDs from this template. `printed` may be NULL. */
static inline bool ct_printed_covers(const ct_printed *printed, const char *file) {
    return printed && file && ct_table_get(&printed->by_file.files, ct_str_of(file));
}

/* Makes a pass that rewrites nothing over what Helm has printed. NULL if that holds no CRD. */
const ct_printed *ct_printed_pass(const ct_pass *pass, ct_arena *arena);
/* What holds of a rule's draft about a template, now that Helm has printed it: a finding whose
 * severity, figures and words are the right ones, or NULL if nothing holds. `printed` may be NULL.
 */
const ct_finding *ct_printed_verdict(const ct_printed *printed, ct_arena *scratch,
                                     const ct_finding *draft);
/* After the same pass over the templates: gives their CRDs the printed costs, and adds the CRDs and
 * findings that only Helm's output shows. */
void ct_printed_complete(const ct_printed *printed, ct_doc_results *results, ct_arena *arena);

#endif
