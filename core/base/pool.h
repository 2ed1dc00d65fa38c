/* Runs jobs that fall into pieces (files into documents) on several threads, so that one large
 * job and many small ones both use every core, and hands the jobs back in order. */
#ifndef CT_BASE_POOL_H
#define CT_BASE_POOL_H

#include "base/arena.h"

typedef struct ct_pool_work {
    void *context;
    size_t jobs;
    /* The job's next piece, or NULL at its end. One thread at a time for a job. */
    void *(*split)(void *context, size_t job);
    /* Any number at once. `scratch` is the thread's own, and is reset afterwards. */
    void (*work)(void *context, size_t job, void *piece, ct_arena *scratch);
    /* Once all of the job's pieces are done; several jobs at once. */
    void (*finish)(void *context, size_t job, ct_arena *scratch);
    /* In the order of the jobs, one at a time. False starts no further job. */
    bool (*deliver)(void *context, size_t job);
    bool light; /* a finished job holds little memory, so many may wait for a slow one */
} ct_pool_work;

void ct_pool_run(const ct_pool_work *work, size_t threads);

#endif
