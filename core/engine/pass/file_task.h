/* One file on its way through a pass: its documents, what state it is in, and its new text.
 * One thread at a time uses it, while others may be at work on its documents. */
#ifndef CT_ENGINE_PASS_FILE_TASK_H
#define CT_ENGINE_PASS_FILE_TASK_H

#include "engine/pass/doc_task.h"

/* Only a sound file is edited. */
typedef enum ct_file_state {
    CT_FILE_SOUND,
    CT_FILE_PASSED_OVER, /* it has no error to report, but stays as it is */
    CT_FILE_SKIPPED,     /* it does not parse, and shows no sign of a CRD */
    CT_FILE_BROKEN,      /* it has an error; an output folder gets a copy */
    CT_FILE_UNREAD,      /* it has an error, and its text is not all there */
    CT_FILE_UNWRITTEN    /* its new text could not be written */
} ct_file_state;

typedef struct ct_file_task {
    const ct_input *input;
    ct_source source;
    bool opened;
    ct_arena arena;
    CT_VEC(ct_doc_task *) docs;
    atomic_size_t fatal_at; /* 1 + the offset of a document that stops the run; otherwise 0 */

    /* Once it is finished. */
    ct_file_state state;
    ct_problem problem;  /* of the file as a whole, or why it is skipped */
    bool has_object;     /* or a document was not read, and so may have one */
    bool is_void;        /* it holds only what a failed command leaves */
    ct_cuts cuts;        /* in the whole text */
    bool emptied;        /* no document is left */
    const char *refusal; /* why the changes to its documents cannot be made */

    /* Once it is written. */
    ct_buf diff;
    const char *stale_output; /* where an earlier run wrote the file that is now left out */
} ct_file_task;

ct_file_task *ct_file_task_open(const ct_input *input);
/* The next that the pass wants. NULL at the end of the file, and on an error. */
ct_doc_task *ct_file_task_next_doc(ct_file_task *task, const ct_pass *pass);
/* Once all its documents are done: judges the file and, if the pass rewrites, joins their cuts. */
void ct_file_task_finish(ct_file_task *task, const ct_pass *pass, ct_arena *scratch);
void ct_file_task_free(ct_file_task *task);

/* The new text, in the file's own encoding. */
void ct_file_task_add_bytes(const ct_file_task *task, ct_buf *out);
void ct_file_task_put(const ct_file_task *task, FILE *stream);
/* The new form of text[start, end), in UTF-8. Gives its last byte, or a line feed if it is empty.
 */
char ct_file_task_put_range(const ct_file_task *task, FILE *stream, size_t start, size_t end);

#endif
