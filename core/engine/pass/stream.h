/* Puts rewritten files, or their patches, on the output stream: one at a time, in order. */
#ifndef CT_ENGINE_PASS_STREAM_H
#define CT_ENGINE_PASS_STREAM_H

#include "engine/pass/file_task.h"

typedef struct ct_stream {
    /* Given. */
    FILE *file;
    const ct_inputs *inputs;
    bool is_diff;

    size_t parts; /* files, or JSON values, that were joined so far */
    bool ends_line, all_json;
} ct_stream;

/* False, with errno set, if the stream has failed. It may set the task's `problem`. */
bool ct_stream_put(ct_stream *stream, ct_file_task *task);

#endif
