/* A file as a row of documents, cut where kubectl cuts it, and its way back to bytes.
 *
 * Documents come out while the file is still being read, and their text stays in place until the
 * source is closed. One thread at a time calls ct_source_next(). */
#ifndef CT_MANIFEST_SOURCE_H
#define CT_MANIFEST_SOURCE_H

#include "files/archives.h"
#include "files/file.h"
#include "manifest/read.h"

typedef enum ct_encoding { CT_UTF8, CT_UTF8_BOM, CT_UTF16_LE, CT_UTF16_BE } ct_encoding;

typedef struct ct_chunk {
    ct_str text;
    ct_str previous; /* the last document before it that has more than comments; or empty */
    size_t offset;   /* in ct_source_text() */
    uint32_t line, column;
    ct_syntax syntax;
    /* In a template: the `---` before or after it has an action on its line, or follows "-}}". */
    bool separator_has_action;
    /* Of a large List: see list.h. They last until the source is closed. */
    ct_spans parts;
    const ct_place *part_places; /* of each part, and then of the tail */
    size_t left_out;             /* of a part: the bytes of the List that it lacks */
    ct_seam seams[2]; /* of one such part with its head and tail: where the items start and end */
} ct_chunk;

typedef struct ct_source {
    ct_file file;
    ct_encoding encoding;
    bool is_template;
    size_t part_bytes; /* of a List; 0 for CT_LIST_PART_BYTES */
    const char *error; /* a constant, or held in `message` */
    ct_place error_place;

    size_t skip; /* the BOM */
    size_t at;
    uint32_t line, column;
    ct_str previous;
    size_t json_values;
    bool in_json, after_json;
    bool separator_has_action; /* the last one that was passed */
    bool has_unclosed_action;
    char message[120];
    ct_arena lists;
    /* For ct_source_next_part(). */
    ct_chunk list;
    size_t next_part;
    ct_arena part;
} ct_source;

/* False, with `error` set, if it cannot be read. Close it either way. */
bool ct_source_open(ct_source *source, const char *path, bool is_template);
/* Reads the whole file, whatever it holds, for the sake of its bytes alone. */
bool ct_source_open_raw(ct_source *source, const char *path);
/* ct_source_open() over a copy of bytes in memory. */
bool ct_source_open_bytes(ct_source *source, ct_str bytes, bool is_template);
/* The same without a copy: see ct_file_borrow(). */
bool ct_source_open_borrowed(ct_source *source, ct_str bytes, bool is_template);
/* A whole file, as UTF-8 without a BOM. `error` may be NULL. */
bool ct_source_read_text(const ct_archives *archives, ct_arena *arena, const char *path,
                         ct_str *text, const char **error);
/* The same for a file on disk, or for its `bytes` unless they are NULL. Empty if it cannot be read.
 */
ct_str ct_source_whole(ct_arena *arena, const char *path, const ct_str *bytes);
/* False at the end, and on an error. */
bool ct_source_next(ct_source *source, ct_chunk *chunk);
/* The same, but a large List comes part by part. The text of a part lasts until the next call. */
bool ct_source_next_part(ct_source *source, ct_chunk *chunk);
/* What has been read, as UTF-8 without a BOM. */
ct_str ct_source_text(const ct_source *source);
void ct_source_close(ct_source *source);

/* A List with only one of its `parts`, in the arena. Its `offset` is the List's. */
ct_chunk ct_chunk_part(ct_arena *arena, const ct_chunk *list, size_t index);
static inline bool ct_chunk_is_part(const ct_chunk *chunk) {
    return chunk->left_out > 0;
}
ct_locator ct_chunk_locator(const ct_chunk *chunk);
/* Whether this is the file's first document in YAML, which kubectl tries as JSON before. */
bool ct_chunk_opens_yaml(const ct_chunk *chunk);

/* A file starts with the BOM of its encoding, and goes on with the encoded text. */
ct_str ct_encoding_bom(ct_encoding encoding);
void ct_encoding_add(ct_buf *out, ct_str utf8, ct_encoding encoding);

#endif
