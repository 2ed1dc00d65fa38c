/* The paths of a printed command that edits the whole set. */
#ifndef CT_ENGINE_ADVICE_SET_PATHS_H
#define CT_ENGINE_ADVICE_SET_PATHS_H

#include "engine/advice/advisor.h"
#include "engine/inputs/inputs.h"

/* Gives the paths of the run itself less the `blocked` files or, where that is no shorter or cannot
 * be said, the files that change. */
ct_target ct_set_paths(ct_arena *arena, const ct_options *options, const ct_inputs *inputs,
                       ct_strvec blocked, ct_strvec changed);
/* The target that is all of the inputs. None of them may be a pipe. */
ct_target ct_set_target(ct_arena *arena, const ct_options *options, const ct_inputs *inputs);
/* Whether some input is a pipe, so that no command can name the whole set. */
bool ct_set_reads_pipe(const ct_inputs *inputs);
/* For a ct_target: the command that has printed some of them, or NULL. */
const char *ct_set_builder(const ct_inputs *inputs);

#endif
