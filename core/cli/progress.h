/* A line on a terminal's standard error, once the run has lasted a second. A thread of its own
 * draws it, so that a step need report nothing to be covered. */
#ifndef CT_CLI_PROGRESS_H
#define CT_CLI_PROGRESS_H

#include "config/settings.h"

typedef struct ct_progress {
    ct_setup *setup;
    pthread_t thread;
    bool shares_terminal; /* with standard output */
    pthread_mutex_t lock; /* for the rest */
    pthread_cond_t ended;
    ct_progress_event step;
    size_t count, done, crds, trials;
    bool is_shown, has_ended;
} ct_progress;

/* Follows the runs of the setup, if standard error is a terminal. `progress` is zeroed. */
void ct_progress_start(ct_progress *progress, ct_setup *setup);
/* Erases the line. It does nothing if the progress was not started. */
void ct_progress_stop(ct_progress *progress);

#endif
