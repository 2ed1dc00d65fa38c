/* Private to this folder: how long Go's gzip, at its best level, makes a text. It counts bits and
 * writes none.
 *
 * zlib will not do for this: it looks back 262 bytes less far than Go, so where a CRD repeats
 * itself at just under 32 KiB, its output is a tenth longer. */
#ifndef CT_PACKAGE_FLATE_H
#define CT_PACKAGE_FLATE_H

#include "base/arena.h"

/* How far the count of an earlier text had got at the end of a block. */
typedef struct ct_flate_mark {
    size_t place;
    int64_t bits;
} ct_flate_mark;

/* Texts whose first `shared` bytes are the same may have one `mark`, which starts as zeros. Most
 * of those bytes are then packed only once. */
int64_t ct_flate_gzip_bytes_from(ct_str text, size_t shared, ct_flate_mark *mark);

static inline int64_t ct_flate_gzip_bytes(ct_str text) {
    return ct_flate_gzip_bytes_from(text, 0, &(ct_flate_mark){0});
}

#endif
