#include "package/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    WINDOW_BITS_WITH_GZIP_HEADER = 15 + 16,
    MEMORY_LEVEL = 8, /* gives blocks of 16,384 symbols, as Go's are */
    GO_CLOSING_BLOCK = 5,
    PIECE = 1 << 20
};

int64_t ct_gzip_bytes(ct_str bytes) {
    z_stream stream = {.next_in = (const Bytef *)bytes.ptr};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, WINDOW_BITS_WITH_GZIP_HEADER,
                     MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        ct_out_of_memory();
    Bytef discarded[16384];
    int64_t total = GO_CLOSING_BLOCK;
    for (int status = Z_OK; status == Z_OK;) {
        if (!stream.avail_in) {
            stream.avail_in = bytes.len < PIECE ? (uInt)bytes.len : PIECE;
            bytes.len -= stream.avail_in;
        }
        stream.next_out = discarded;
        stream.avail_out = sizeof discarded;
        status = deflate(&stream, bytes.len ? Z_NO_FLUSH : Z_FINISH);
        total += (int64_t)(sizeof discarded - stream.avail_out);
    }
    deflateEnd(&stream);
    return total;
}
