/* A file on its way through a pass. Private to pass.c, piece.c and output*.c. */
#ifndef CT_CLI_JOB_H
#define CT_CLI_JOB_H

#include "cli/pass.h"

#include <stdatomic.h>

/* A document, and what became of it. */
typedef struct ct_piece {
    struct ct_piece *next;
    ct_chunk chunk;
    ct_arena keep;  /* of the results */
    ct_arena brief; /* of the cuts, which go with the file */
    ct_results results;
    ct_cuts cuts;
    ct_problem stray; /* what kubectl would reject, if the file is a manifest at all */
    ct_finding *too_dynamic;
    bool stray_is_sure, has_object, has_crd, dropped, fatal;
} ct_piece;

typedef struct ct_job {
    const ct_input *input;
    ct_source source;
    ct_arena arena;
    ct_piece *first, *last;
    atomic_size_t fatal_at; /* 1 + the offset of a document that stops the run; otherwise 0 */
    ct_cuts cuts;           /* of the whole text */
    ct_buf diff;
    ct_problem problem; /* of the file as a whole */
    bool opened, readable, broken, untouched, has_object, emptied;
} ct_job;

/* The files already on standard output. */
typedef struct ct_stream {
    size_t files;
    bool ends_line, all_json;
} ct_stream;

void ct_piece_work(const ct_pass *pass, const ct_job *job, ct_piece *piece, ct_arena *scratch);

/* Any thread: writes the file where it belongs, or prepares its diff. False if that failed. */
bool ct_output_prepare(const ct_pass *pass, ct_job *job, ct_arena *scratch);
/* In order: what goes to standard output. False if that failed. */
bool ct_output_deliver(ct_pass *pass, const ct_job *job, ct_stream *stream);
void ct_output_join(const ct_pass *pass, const ct_job *job, ct_stream *stream);
/* Writes text[start, end) with the cuts in it. Gives the last byte, or a line feed if it is empty.
 */
char ct_output_range(FILE *stream, const ct_job *job, size_t start, size_t end);
/* Adds the file's new bytes, in its own encoding. */
void ct_output_bytes(ct_buf *out, const ct_job *job);

#endif
