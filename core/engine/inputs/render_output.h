/* Under --render: all that Helm prints for some charts, as inputs in memory. `verify` compares
 * those in place of the templates, and they show which kinds a chart uses. */
#ifndef CT_ENGINE_INPUTS_RENDER_OUTPUT_H
#define CT_ENGINE_INPUTS_RENDER_OUTPUT_H

#include "engine/inputs/inputs.h"

/* The one way from text that a package's renderer has printed to an input. Reports give it `path`.
 */
ct_input ct_input_of_rendered(ct_arena *arena, const ct_input_package *package, const char *path,
                              ct_str text);
/* Adds each document that Helm has printed of `files`, which may be NULL, under a path that
 * ct_place_in_sources() knows. If `known` is given, it leaves out the texts in that set, and adds
 * the others to it. */
void ct_add_printed(ct_result *result, const ct_input_package *package,
                    const ct_package_files *files, ct_table *known, ct_input_list *list);
/* Of paths that are also read in another way, which leaves nothing in a pipe. */
ct_inputs ct_inputs_find_charts(const ct_options *options, ct_result *result, ct_strvec paths,
                                ct_strvec api_versions);
/* Replaces each chart among the inputs, but for its crds/, with what it prints, and each
 * kustomization as in builds.h. */
void ct_inputs_render(const ct_options *options, ct_result *result, ct_inputs *inputs);
/* What those charts that ask for APIs print for a cluster without CRDs. */
ct_inputs ct_inputs_render_first(const ct_options *options, ct_result *result,
                                 const ct_inputs *inputs);
/* The chart that holds the file, if Helm has rendered it; or NULL. The packages must be loaded. */
const ct_input_package *ct_rendered_chart_over(const ct_inputs *inputs, const char *path);
/* `helm template` prints a first installation into an empty cluster. Whether the template may print
 * more in a real one. `knows_apis` says that Helm has been told all that the cluster serves. */
bool ct_depends_on_cluster(const ct_input *template, const ct_input_package *chart,
                           bool knows_apis);
/* Of a place in such an input, its template, in which the line would mean nothing. Any other place
 * stays as it is. */
ct_place ct_place_in_sources(const ct_result *result, ct_place place);

#endif
