/* One document on its way through a pass: it is read, its CRDs are priced, and the command visits
 * it. This is the unit of work of a thread. */
#ifndef CT_ENGINE_PASS_DOC_TASK_H
#define CT_ENGINE_PASS_DOC_TASK_H

#include "engine/pass/doc.h"
#include "rewrite/file_cuts.h"

typedef struct ct_doc_task {
    ct_document_change change; /* its `chunk` is given */
    size_t part;               /* the one to read, if that is a List with parts */
    ct_arena cuts_arena;       /* goes with the file */
    ct_doc_results results;
    ct_arena keep; /* of the results */

    /* For judging the file. */
    bool has_object;
    ct_problem rejection;     /* what kubectl would reject, if the file is a manifest at all */
    bool looks_like_manifest; /* the rejected text does, on its own */
    ct_finding *too_dynamic;  /* a template that holds a CRD which cannot be read */
    bool is_unread;           /* its text does not parse */
    bool fatal;               /* the whole run must stop here */
} ct_doc_task;

/* A whole document is its own last part. That part's `change` becomes the whole List's in the end.
 */
static inline bool ct_doc_task_is_last_part(const ct_doc_task *task) {
    return task->part + 1 >= task->change.chunk.parts.len;
}

void ct_doc_task_run(ct_doc_task *task, const ct_pass *pass, const ct_input *input,
                     ct_cel_cache *cel_cache, ct_arena *scratch);

#endif
