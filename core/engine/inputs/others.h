/* The `others` of some inputs are what the walk has passed over: hidden files and folders, and
 * files without a manifest's name. Those that a kustomization or a deployment names are read. */
#ifndef CT_ENGINE_INPUTS_OTHERS_H
#define CT_ENGINE_INPUTS_OTHERS_H

#include "engine/inputs/inputs.h"

ct_table ct_others_by_real(const ct_inputs *inputs, ct_arena *arena);
/* The path by which the walk would have come to a file or a folder. NULL unless that is one of the
 * others, or lies in one. */
const char *ct_others_find(const ct_table *others, ct_arena *arena, const char *real);
/* Adds the files under those paths, unless the inputs have them. */
void ct_inputs_add_others(const ct_options *options, ct_result *result, ct_inputs *inputs,
                          ct_strvec paths);

#endif
