/* Reads the file of --baseline, and writes that of --write-baseline, for `check` and `validate`. */
#ifndef CT_ENGINE_COMMANDS_BASELINE_FILE_H
#define CT_ENGINE_COMMANDS_BASELINE_FILE_H

#include "engine/result.h"
#include "lint/baseline.h"

/* False, having recorded a problem, if one is named and cannot be read. */
bool ct_baseline_file_load(const ct_options *options, ct_result *result, ct_baseline *baseline);
/* Each accepts the result's findings, and keeps what the other has written in the file. */
void ct_baseline_file_write_crds(const ct_options *options, ct_result *result, ct_summaries crds);
void ct_baseline_file_write_objects(const ct_options *options, ct_result *result);

#endif
