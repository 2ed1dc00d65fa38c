/* A chart may keep a CRD in v1beta1 for the old clusters that need it. Whether Helm prints that
 * form is more than a rule can see: the `if` may stand in an earlier document, and the CRD's v1
 * form in another file. */
#ifndef CT_ENGINE_COMMANDS_LEGACY_CHOICE_H
#define CT_ENGINE_COMMANDS_LEGACY_CHOICE_H

#include "engine/pass/doc.h"

/* The names of the CRDs that charts hold in v1. It is empty if no chart mentions v1beta1. */
ct_table ct_legacy_choice_survey(const ct_options *options, const ct_inputs *inputs,
                                 ct_arena *arena);
/* Before the rules run: sets the CRD's `condition`. `in_v1` is from the survey. */
void ct_legacy_choice_find(const ct_doc *doc, const ct_crd *crd, const ct_table *in_v1);

#endif
