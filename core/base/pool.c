#include "base/pool.h"

#include "base/stack.h"

#include <stdlib.h>

/* How many jobs, for each thread, may be begun and not yet delivered. They wait in memory. */
enum { LEAD = 8, LEAD_OF_LIGHT_JOBS = 64 };

/* Pieces are split off ahead of need, so that nobody waits while a large file is being read. */
enum { READY = 16 };

typedef struct job_state {
    void **ready; /* a ring of READY */
    size_t split, taken, done;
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

static bool can_split(const job_state *state) {
    return !state->splitting && !state->exhausted && state->split - state->taken < READY;
}

static bool has_work(const job_state *state) {
    return can_split(state) || state->taken < state->split;
}

/* A thread stays with its job, whose bytes are in its cache. Others join in once the job has shown
 * that it has more than one piece. */
static bool pick(pool *p, size_t *job) {
    if (*job < p->started && has_work(&p->jobs[*job]))
        return true;
    for (*job = p->delivered; *job < p->started; ++*job)
        if (p->jobs[*job].split > 1 && has_work(&p->jobs[*job]))
            return true;
    if (p->started == p->end || p->started - p->delivered >= p->window) {
        *job = SIZE_MAX;
        return false;
    }
    *job = p->started++;
    p->jobs[*job].ready = ct_heap_zeroed(READY, sizeof(void *));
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

static void split(pool *p, size_t job) {
    job_state *state = &p->jobs[job];
    state->splitting = true;
    pthread_mutex_unlock(&p->lock);
    void *piece = p->work->split(p->work->context, job);
    pthread_mutex_lock(&p->lock);
    state->splitting = false;
    state->exhausted = !piece;
    if (piece) {
        state->ready[state->split++ % READY] = piece;
        pthread_cond_signal(&p->changed);
    }
}

/* Enters and leaves with the lock held, as split() and deliver() do. */
static void step(pool *p, size_t job, ct_arena *scratch) {
    const ct_pool_work *work = p->work;
    job_state *state = &p->jobs[job];
    if (can_split(state)) {
        split(p, job);
    } else {
        void *piece = state->ready[state->taken++ % READY];
        pthread_mutex_unlock(&p->lock);
        work->work(work->context, job, piece, scratch);
        ct_arena_reset(scratch);
        pthread_mutex_lock(&p->lock);
        state->done++;
    }
    if (!state->exhausted || state->done < state->split)
        return;
    free(state->ready);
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
    for (size_t job = SIZE_MAX; p->delivered < p->end;) {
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
              .window = threads * (work->light ? LEAD_OF_LIGHT_JOBS : LEAD),
              .lock = PTHREAD_MUTEX_INITIALIZER,
              .changed = PTHREAD_COND_INITIALIZER};
    pthread_t *helpers = ct_heap_zeroed(threads, sizeof *helpers);
    size_t running = 0;
    while (running + 1 < threads && ct_stack_start_thread(&helpers[running], serve, &p))
        running++;
    serve(&p);
    while (running)
        pthread_join(helpers[--running], NULL);
    free(helpers);
    free(p.jobs);
}
