/* Private to this folder: runs the `helm` on PATH. For the main thread only. */
#ifndef CT_PACKAGE_HELM_H
#define CT_PACKAGE_HELM_H

#include "package/chart.h"

/* Gives why it failed, or NULL. */
const char *ct_helm_version(ct_arena *arena, int *major);
/* The documents in the output of `helm template`, each with the template that has printed it. */
ct_rendering ct_helm_output_read(const ct_chart *chart, ct_arena *arena, ct_str output);

extern const ct_renderer ct_helm;

#endif
