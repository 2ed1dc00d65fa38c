/* Under --render, Helm judges a command's edits of a chart before any is written. */
#ifndef CT_ENGINE_RENDER_PROOF_H
#define CT_ENGINE_RENDER_PROOF_H

#include "engine/pass.h"

/* Before a pass that rewrites: tries it on each rendered chart. A chart that would then render
 * anything but what was intended is reported, and marked to be left alone. */
void ct_render_prove(const ct_pass *pass, ct_result *result);

#endif
