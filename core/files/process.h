/* Runs another program, without a shell, and collects what it prints. For the main thread only. */
#ifndef CT_FILES_PROCESS_H
#define CT_FILES_PROCESS_H

#include "base/buf.h"

typedef struct ct_process {
    /* Given. Both lists end with NULL. */
    const char *const *arguments; /* the first is looked up in the absolute folders of PATH */
    const char *const *variables; /* NAME=VALUE, which win over the environment; may be NULL */
    int seconds;                  /* after which it is killed */

    ct_buf out, err;
    bool has_ended; /* by itself, whatever its status */
} ct_process;

/* The path of a program in the absolute folders of PATH, or NULL. */
const char *ct_process_find(ct_arena *arena, const char *name);
/* Gives how it failed, as a clause that quotes nothing of its output, or NULL. Free the process
 * either way. */
const char *ct_process_run(ct_process *process, ct_arena *arena);
void ct_process_free(ct_process *process);

#endif
