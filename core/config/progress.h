/* What a run tells of how far it has come. */
#ifndef CT_CONFIG_PROGRESS_H
#define CT_CONFIG_PROGRESS_H

#include <stddef.h>

typedef enum ct_progress_event {
    /* Each of these starts a step over `count` things, which lasts until the next one starts. */
    CT_STEP_WALK, /* how many files and folders it will find is not known */
    CT_STEP_PACKAGES,
    CT_STEP_BUILDS,
    CT_STEP_EVIDENCE,
    CT_STEP_PASS,
    CT_STEP_TRIAL,

    CT_PROGRESS_DONE,    /* `count` more of those things */
    CT_PROGRESS_CRDS,    /* `count` more are read */
    CT_PROGRESS_PRINTING /* manifests or a patch are about to go to the output's stream */
} ct_progress_event;

/* May be called from several threads at once. */
typedef void ct_progress_callback(void *data, ct_progress_event event, size_t count);

#endif
