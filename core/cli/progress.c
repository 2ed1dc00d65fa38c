#include "cli/progress.h"

#include "base/os.h"
#include "base/stack.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_MS = 1000, EVERY_NS = 100000000, LEAST_WORK_NS = 200000, NS_PER_SECOND = 1000000000 };

static void draw(ct_progress *p, int64_t milliseconds) {
    static const char *const things[] = {[CT_STEP_PACKAGES] = "charts and bundles",
                                         [CT_STEP_BUILDS] = "kustomizations",
                                         [CT_STEP_EVIDENCE] = "files of evidence",
                                         [CT_STEP_PASS] = "files",
                                         [CT_STEP_TRIAL] = "files"};
    ct_buf line = {0};
    ct_buf_printf(&line, "\033[Kcrdtrim: %lld s, ", (long long)(milliseconds / 1000));
    if (p->step == CT_STEP_TRIAL)
        ct_buf_printf(&line, "trial %zu, ", p->trials);
    if (p->step == CT_STEP_WALK)
        ct_buf_printf(&line, "%zu files and folders found", p->done);
    else
        ct_buf_printf(&line, "%zu of %zu %s", p->done, p->count, things[p->step]);
    if (p->crds)
        ct_buf_printf(&line, ", %zu CRD%s", p->crds, p->crds == 1 ? "" : "s");
    ct_buf_putc(&line, '\r');
    fputs(ct_buf_str(&line).ptr, stderr);
    ct_buf_free(&line);
    p->is_shown = true;
}

static int64_t nanoseconds(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (int64_t)time.tv_sec * NS_PER_SECOND + time.tv_nsec;
}

/* Whether other threads have worked since `*work_ns` was last set, or a program such as Helm runs.
 * Otherwise the run waits for input or for a pager, and the terminal is someone else's. */
static bool is_busy(int64_t *work_ns) {
    int64_t before = *work_ns;
    *work_ns = nanoseconds(CLOCK_PROCESS_CPUTIME_ID) - nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    siginfo_t child;
    return *work_ns - before > LEAST_WORK_NS ||
           waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static void *keep_drawing(void *data) {
    ct_progress *p = data;
    int64_t start = ct_os_milliseconds();
    int64_t work_ns = 0;
    pthread_mutex_lock(&p->lock);
    while (!p->has_ended) {
        int64_t passed = ct_os_milliseconds() - start;
        if (is_busy(&work_ns) && passed >= FIRST_MS)
            draw(p, passed);
        int64_t due = nanoseconds(CLOCK_REALTIME) + EVERY_NS;
        pthread_cond_timedwait(
            &p->ended, &p->lock,
            &(struct timespec){.tv_sec = due / NS_PER_SECOND, .tv_nsec = due % NS_PER_SECOND});
    }
    pthread_mutex_unlock(&p->lock);
    return NULL;
}

/* With the lock held. */
static void end(ct_progress *p) {
    if (p->is_shown)
        fputs("\033[K", stderr);
    p->is_shown = false;
    p->has_ended = true;
    pthread_cond_signal(&p->ended);
}

static void update(void *data, ct_progress_event event, size_t count) {
    ct_progress *p = data;
    pthread_mutex_lock(&p->lock);
    if (event == CT_PROGRESS_DONE) {
        p->done += count;
    } else if (event == CT_PROGRESS_CRDS) {
        p->crds += count;
    } else if (event == CT_PROGRESS_PRINTING) {
        if (p->shares_terminal)
            end(p);
    } else if (count || event == CT_STEP_WALK) {
        p->step = event;
        p->count = count;
        p->done = p->crds = 0;
        p->trials += event == CT_STEP_TRIAL;
    }
    pthread_mutex_unlock(&p->lock);
}

void ct_progress_start(ct_progress *progress, ct_setup *setup) {
    if (!isatty(STDERR_FILENO))
        return;
    *progress = (ct_progress){.shares_terminal = isatty(STDOUT_FILENO),
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .ended = PTHREAD_COND_INITIALIZER};
    /* A signal that a pass defers, to finish writing a file, must not reach this thread instead. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    if (ct_stack_start_thread(&progress->thread, keep_drawing, progress)) {
        progress->setup = setup;
        setup->on_progress = update;
        setup->progress_data = progress;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void ct_progress_stop(ct_progress *progress) {
    if (!progress->setup)
        return;
    progress->setup->on_progress = NULL;
    pthread_mutex_lock(&progress->lock);
    end(progress);
    pthread_mutex_unlock(&progress->lock);
    pthread_join(progress->thread, NULL);
}
