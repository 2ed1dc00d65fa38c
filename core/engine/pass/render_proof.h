/* Judges a command's edits of a chart before any is written, by what the chart prints. Under
 * --render that is Helm's output, and otherwise what crdtrim makes of the templates that search the
 * text of a CRD. */
#ifndef CT_ENGINE_PASS_RENDER_PROOF_H
#define CT_ENGINE_PASS_RENDER_PROOF_H

#include "engine/pass/pass.h"

/* Judges what Helm prints of a chart with the edits. `reported` is what the pass says of its files.
 */
typedef void ct_printed_judge(const ct_options *options, ct_result *result,
                              const ct_inputs *printed, ct_findings reported);

/* Before a pass that rewrites: tries it on each such chart. A chart that would then render
 * anything but what was intended is reported, and marked to be left alone. */
void ct_render_prove(const ct_pass *pass, ct_result *result, ct_printed_judge *judge);

/* For `verify` without Helm: how the templates differ that search the text of a CRD. */
typedef struct ct_render_change {
    const char *path; /* of one of them; NULL if what they print differs only in documentation */
    bool is_sure;     /* they were followed, and a CRD differs */
} ct_render_change;

ct_render_change ct_render_compare(const ct_options *options, ct_result *result,
                                   const ct_inputs *old, const ct_inputs *now);

#endif
