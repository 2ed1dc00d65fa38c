/* Saved metrics may have any name, so in a folder of evidence they are found by their content. */
#ifndef CT_ENGINE_METRICS_FILES_H
#define CT_ENGINE_METRICS_FILES_H

#include "engine/inputs.h"

/* Adds to `evidence` those below `path` that their names have kept out of it. */
void ct_metrics_files_find(ct_result *result, const char *path, ct_inputs *evidence);

#endif
