#include "cli/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_MS = 1000, EVERY_MS = 100 };

static long long now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

void ct_progress_start(ct_progress *progress, size_t files, bool quiet) {
    progress->wanted = !quiet && isatty(STDERR_FILENO);
    progress->files = files;
    progress->next_ms = now_ms() + FIRST_MS;
}

void ct_progress_add(ct_progress *progress, size_t crds) {
    if (!progress->wanted)
        return;
    progress->crds += crds;
    long long now = now_ms();
    long long due = progress->next_ms;
    if (now < due || !atomic_compare_exchange_strong(&progress->next_ms, &due, now + EVERY_MS))
        return;
    progress->shown = true;
    fprintf(stderr, "\033[Kcrdtrim: %zu of %zu files, %zu CRDs\r", (size_t)progress->files_done,
            progress->files, (size_t)progress->crds);
}

void ct_progress_file_done(ct_progress *progress) {
    progress->files_done++;
}

void ct_progress_stop(ct_progress *progress) {
    if (progress->shown)
        fputs("\033[K", stderr);
}
