/* Writes a rewritten file in place or into a folder, or makes its patch. */
#ifndef CT_ENGINE_PASS_OUTPUT_H
#define CT_ENGINE_PASS_OUTPUT_H

#include "engine/pass/file_task.h"

/* Refuses, with a problem, outputs that would overwrite an input or each other. */
bool ct_output_check_targets(const ct_options *options, const ct_inputs *inputs, ct_result *result);
/* On any thread, several files at once. False, with the task's `problem` set, if it failed. A file
 * in a packed chart is left to ct_repack(). */
bool ct_output_write(const ct_output_options *output, ct_file_task *task, ct_arena *scratch);
/* For a packed chart, with its new bytes. The problem's message is NULL if it was written. */
ct_problem ct_output_write_container(const ct_output_options *output, ct_arena *arena,
                                     const ct_input *container, ct_str bytes);

#endif
