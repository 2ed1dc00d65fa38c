#include "cli/progress.h"

#include "base/os.h"

#include <stdio.h>

enum { FIRST_MS = 1000, EVERY_MS = 100 };

static void add_crds(ct_progress *progress, size_t crds) {
    progress->crds += crds;
    long long now = ct_os_milliseconds();
    long long due = progress->next_ms;
    if (now < due || !atomic_compare_exchange_strong(&progress->next_ms, &due, now + EVERY_MS))
        return;
    progress->shown = true;
    fprintf(stderr, "\033[Kcrdtrim: %zu of %zu files, %zu CRDs\r", (size_t)progress->files_done,
            progress->files, (size_t)progress->crds);
}

void ct_progress_update(void *data, ct_progress_event event, size_t count) {
    ct_progress *progress = data;
    switch (event) {
    case CT_PASS_STARTED:
        *progress = (ct_progress){.files = count, .next_ms = ct_os_milliseconds() + FIRST_MS};
        break;
    case CT_CRDS_READ:
        add_crds(progress, count);
        break;
    case CT_FILE_DONE:
        progress->files_done += count;
        break;
    case CT_PASS_FINISHED:
        if (progress->shown)
            fputs("\033[K", stderr);
    }
}
