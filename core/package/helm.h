/* Private to this folder: runs the `helm` on PATH. For the main thread only. */
#ifndef CT_PACKAGE_HELM_H
#define CT_PACKAGE_HELM_H

#include "package/helm_error.h"

/* Gives why it failed, or NULL. */
const char *ct_helm_version(ct_arena *arena, int *major);
/* Renders the chart as it would be with the `rewritten` files, which may be NULL. The error's
 * `what` is NULL on success. */
ct_helm_error ct_helm_template(const ct_package_files *files, const ct_table *rewritten,
                               ct_arena *arena, ct_rendering *rendering);
/* The shell command with which the user can render the chart as it is, and read Helm's message. */
const char *ct_helm_command(const ct_package_files *files, ct_arena *arena);

#endif
