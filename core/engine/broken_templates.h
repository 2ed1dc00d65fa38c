/* Templates with CRDs that Helm cannot render, whatever the values. */
#ifndef CT_ENGINE_BROKEN_TEMPLATES_H
#define CT_ENGINE_BROKEN_TEMPLATES_H

#include "engine/inputs.h"

/* Whether Helm surely takes the file for a template. A file may be read as one on less evidence. */
bool ct_helm_parses(const ct_inputs *inputs, ct_arena *scratch, const ct_input *input);
/* For the text of such a file: an error with the id `input/broken-template`, or NULL. */
ct_finding *ct_broken_template_finding(ct_arena *arena, const char *path, ct_str text);

#endif
