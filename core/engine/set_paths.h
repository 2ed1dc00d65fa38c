/* The paths of a printed command that edits the whole set. */
#ifndef CT_ENGINE_SET_PATHS_H
#define CT_ENGINE_SET_PATHS_H

#include "engine/command_line.h"
#include "engine/inputs.h"

/* Gives the paths of the run itself less the `blocked` files or, where that is no shorter or cannot
 * be said, the files that change. */
ct_command_line ct_set_paths(ct_arena *arena, const ct_options *options, const ct_inputs *inputs,
                             ct_strvec blocked, ct_strvec changed);
/* Then no path leads to the whole set. */
bool ct_set_reads_pipe(const ct_inputs *inputs);

#endif
