/* A line on a terminal's standard error, once a pass has taken a second. Any thread may add. */
#ifndef CT_CLI_PROGRESS_H
#define CT_CLI_PROGRESS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct ct_progress {
    bool wanted;
    size_t files;
    atomic_size_t files_done, crds;
    atomic_llong next_ms;
    atomic_bool shown;
} ct_progress;

void ct_progress_start(ct_progress *progress, size_t files, bool quiet);
void ct_progress_add(ct_progress *progress, size_t crds);
void ct_progress_file_done(ct_progress *progress);
/* Wipes the line. */
void ct_progress_stop(ct_progress *progress);

#endif
