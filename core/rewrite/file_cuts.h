/* From the changes to a file's documents to the cuts in the file. */
#ifndef CT_REWRITE_FILE_CUTS_H
#define CT_REWRITE_FILE_CUTS_H

#include "manifest/source.h"
#include "rewrite/cuts.h"

typedef struct ct_document_change {
    ct_chunk chunk;
    ct_cuts cuts;     /* in the document's own text, and read back already */
    bool has_content; /* more than comments and space */
    bool dropped;
    bool is_minified, has_crds;
} ct_document_change;

typedef struct ct_file_cuts {
    ct_cuts cuts;        /* in the text of the source; none after a refusal */
    bool emptied;        /* no document is left, and the cuts take the whole text */
    const char *refusal; /* a constant */
} ct_file_cuts;

/* `changes` has all documents of `source`, in order. If some are dropped, what is left of the file
 * is read back, and must hold the others as they were meant. The cuts are in the arena, or are
 * those of the only change. */
ct_file_cuts ct_file_cuts_of(ct_arena *arena, const ct_source *source,
                             const ct_document_change *const *changes, size_t count);

#endif
