#include "package/gzip.h"

#include <stdlib.h>
#include <zlib.h>

/* A gzip header and trailer take 18 bytes, where zlib's own take 6. */
enum { GZIP_FRAME_OVER_ZLIB = 18 - 6, GO_CLOSING_BLOCK = 5 };

/* zlib's default gives blocks of 16,384 symbols, as Go's are. */
int64_t ct_gzip_bytes(ct_str bytes) {
    uLongf len = compressBound(bytes.len);
    Bytef *packed = ct_heap_resize(NULL, len);
    if (compress(packed, &len, (const Bytef *)bytes.ptr, bytes.len) != Z_OK)
        ct_out_of_memory();
    free(packed);
    return (int64_t)len + GZIP_FRAME_OVER_ZLIB + GO_CLOSING_BLOCK;
}
