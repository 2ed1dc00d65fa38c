/* A line on a terminal's standard error, once a pass has taken a second. */
#ifndef CT_CLI_PROGRESS_H
#define CT_CLI_PROGRESS_H

#include "config/options.h"

#include <stdatomic.h>

typedef struct ct_progress {
    size_t files;
    atomic_size_t files_done, crds;
    atomic_llong next_ms;
    atomic_bool shown;
} ct_progress;

/* The engine's callback; `data` is a ct_progress. */
void ct_progress_update(void *data, ct_progress_event event, size_t count);

#endif
