/* Templates with CRDs that Helm cannot render. */
#ifndef CT_ENGINE_INPUTS_BROKEN_TEMPLATES_H
#define CT_ENGINE_INPUTS_BROKEN_TEMPLATES_H

#include "engine/inputs/inputs.h"

/* Whether Helm surely takes the file for a template. A file may be read as one on less evidence. */
bool ct_helm_parses(const ct_inputs *inputs, ct_arena *scratch, const ct_input *input);
/* For the text of such a file: an error with the id `input/broken-template`, or NULL. */
ct_finding *ct_broken_template_finding(ct_arena *arena, const char *path, ct_str text);
/* Reports where Helm surely fails as it runs the chart's templates with CRDs. */
void ct_broken_chart_report(ct_result *result, const ct_input_package *package);
/* Whether the file lies only in subcharts that the values switch off, which Helm does not parse. */
bool ct_helm_skips(const ct_input *input);

#endif
