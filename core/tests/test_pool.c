/* The promises of base/pool.h. No result here is atomic or locked, so under ThreadSanitizer any
 * access that the pool fails to order shows as a race. */
#include "base/pool.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

#include <pthread.h>
#include <sched.h>

enum { JOBS = 300, MOST_PIECES = 40 };

typedef struct job {
    size_t pieces, split, sum, finished;
    size_t results[MOST_PIECES];
} job;

/* macOS has no pthread_barrier_t. */
typedef struct barrier {
    pthread_mutex_t lock;
    pthread_cond_t opened;
    size_t threads, arrivals;
} barrier;

static void wait_at(barrier *b) {
    pthread_mutex_lock(&b->lock);
    size_t opens_at = (b->arrivals++ / b->threads + 1) * b->threads;
    pthread_cond_broadcast(&b->opened);
    while (b->arrivals < opens_at)
        pthread_cond_wait(&b->opened, &b->lock);
    pthread_mutex_unlock(&b->lock);
}

typedef struct run {
    job jobs[JOBS];
    size_t delivered, stop_at, faults;
    barrier *meeting;
} run;

static void *split(void *context, size_t index) {
    job *j = &((run *)context)->jobs[index];
    return j->split < j->pieces ? &j->results[j->split++] : NULL;
}

static void work(void *context, size_t index, void *piece, ct_arena *scratch) {
    run *r = context;
    if (r->meeting)
        wait_at(r->meeting);
    else if (index % 7 == 0)
        sched_yield();
    *(size_t *)piece += strlen(ct_arena_copy(scratch, CT_STR("x")));
}

static void finish(void *context, size_t index, ct_arena *scratch) {
    (void)scratch;
    job *j = &((run *)context)->jobs[index];
    for (size_t i = 0; i < MOST_PIECES; i++)
        j->sum += j->results[i];
    j->finished++;
}

static bool deliver(void *context, size_t index) {
    run *r = context;
    const job *j = &r->jobs[index];
    r->faults += index != r->delivered++ || j->finished != 1 || j->sum != j->pieces;
    return index != r->stop_at;
}

static run *new_run(size_t stop_at) {
    ct_random random = {.seed = 3};
    run *r = CT_NEW(ct_test_arena(), run);
    r->stop_at = stop_at;
    for (size_t i = 0; i < JOBS; i++)
        r->jobs[i].pieces = ct_random_below(&random, i % 9 ? 3 : MOST_PIECES);
    return r;
}

static void start(run *r, size_t jobs, size_t threads, bool light) {
    ct_pool_run(&(ct_pool_work){r, jobs, split, work, finish, deliver, light}, threads);
    ck_assert_uint_eq(r->faults, 0);
}

START_TEST(jobs_come_back_whole_and_in_order) {
    for (size_t jobs = 0; jobs <= JOBS; jobs += jobs < 3 ? 1 : 27) {
        run *r = new_run(JOBS);
        start(r, jobs, (size_t)_i, jobs % 2);
        ck_assert_uint_eq(r->delivered, jobs);
    }
}
END_TEST

START_TEST(a_stop_starts_no_further_job) {
    run *r = new_run(20);
    start(r, JOBS, (size_t)_i, false);
    ck_assert(r->delivered > 20 && r->delivered < JOBS / 2);
    for (size_t i = r->delivered; i < JOBS; i++)
        ck_assert(!r->jobs[i].split && !r->jobs[i].finished);
}
END_TEST

/* Each piece waits for three others, so this ends only if one job runs on all four threads. */
START_TEST(one_job_uses_every_thread) {
    barrier meeting = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 4, 0};
    run *r = new_run(JOBS);
    r->meeting = &meeting;
    r->jobs[0].pieces = MOST_PIECES;
    start(r, 1, 4, false);
    ck_assert_uint_eq(r->delivered, 1);
}
END_TEST

void ct_add_tests(TCase *tests) {
    tcase_add_loop_test(tests, jobs_come_back_whole_and_in_order, 1, 9);
    tcase_add_loop_test(tests, a_stop_starts_no_further_job, 1, 5);
    tcase_add_test(tests, one_job_uses_every_thread);
}
