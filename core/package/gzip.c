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

int64_t ct_base64_bytes(int64_t bytes) {
    return (bytes + 2) / 3 * 4;
}

void ct_base64_add(ct_buf *out, ct_str bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes.len; at += 3) {
        size_t count = bytes.len - at < 3 ? bytes.len - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)(unsigned char)bytes.ptr[at + i] << (16 - 8 * i);
        char group[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= count; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        ct_buf_add(out, (ct_str){group, sizeof group});
    }
}
