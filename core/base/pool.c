#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

/* How far threads may run ahead of delivery, each: finished jobs wait in memory. */
enum { LEAD = 8, STACK_BYTES = 8 << 20 };

typedef struct job_state {
    size_t working;
    bool splitting, exhausted, finished;
} job_state;

typedef struct pool {
    const ct_pool_work *work;
    job_state *jobs;
    size_t started, delivered, end, window;
    bool delivering;
    pthread_mutex_t lock;
    pthread_cond_t changed;
} pool;

static bool pick(pool *p, size_t *job) {
    for (*job = p->delivered; *job < p->started; ++*job)
        if (!p->jobs[*job].splitting && !p->jobs[*job].exhausted)
            return true;
    if (p->started == p->end || p->started - p->delivered >= p->window)
        return false;
    *job = p->started++;
    return true;
}

static void deliver(pool *p) {
    while (!p->delivering && p->delivered < p->started && p->jobs[p->delivered].finished) {
        size_t job = p->delivered;
        p->delivering = true;
        pthread_mutex_unlock(&p->lock);
        bool go_on = p->work->deliver(p->work->context, job);
        pthread_mutex_lock(&p->lock);
        p->delivering = false;
        p->delivered++;
        if (!go_on)
            p->end = p->started;
        pthread_cond_broadcast(&p->changed);
    }
}

/* Enters and leaves with the lock held. */
static void step(pool *p, size_t job, ct_arena *scratch) {
    const ct_pool_work *work = p->work;
    job_state *state = &p->jobs[job];
    state->splitting = true;
    pthread_mutex_unlock(&p->lock);
    void *piece = work->split(work->context, job);
    pthread_mutex_lock(&p->lock);
    state->splitting = false;
    state->exhausted = !piece;
    if (piece) {
        state->working++;
        pthread_cond_signal(&p->changed);
        pthread_mutex_unlock(&p->lock);
        work->work(work->context, job, piece, scratch);
        ct_arena_reset(scratch);
        pthread_mutex_lock(&p->lock);
        state->working--;
    }
    if (!state->exhausted || state->working)
        return;
    pthread_mutex_unlock(&p->lock);
    work->finish(work->context, job, scratch);
    ct_arena_reset(scratch);
    pthread_mutex_lock(&p->lock);
    state->finished = true;
    deliver(p);
}

static void *serve(void *argument) {
    pool *p = argument;
    ct_arena scratch = {0};
    pthread_mutex_lock(&p->lock);
    while (p->delivered < p->end) {
        size_t job = 0;
        if (pick(p, &job))
            step(p, job, &scratch);
        else
            pthread_cond_wait(&p->changed, &p->lock);
    }
    pthread_mutex_unlock(&p->lock);
    ct_arena_free(&scratch);
    return NULL;
}

void ct_pool_run(const ct_pool_work *work, size_t threads) {
    pool p = {.work = work,
              .jobs = ct_heap_zeroed(work->jobs, sizeof(job_state)),
              .end = work->jobs,
              .window = threads * LEAD,
              .lock = PTHREAD_MUTEX_INITIALIZER,
              .changed = PTHREAD_COND_INITIALIZER};
    pthread_t *helpers = ct_heap_zeroed(threads, sizeof *helpers);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    size_t running = 0;
    while (running + 1 < threads && pthread_create(&helpers[running], &attributes, serve, &p) == 0)
        running++;
    serve(&p);
    while (running)
        pthread_join(helpers[--running], NULL);
    pthread_attr_destroy(&attributes);
    free(helpers);
    free(p.jobs);
}

size_t ct_pool_cores(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}
