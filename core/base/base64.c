#include "base/base64.h"

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

int64_t ct_base64_bytes(int64_t bytes) {
    return (bytes + 2) / 3 * 4;
}

void ct_base64_encode(ct_buf *out, ct_str bytes) {
    size_t len = (size_t)ct_base64_bytes((int64_t)bytes.len);
    ct_buf_reserve(out, len);
    char *to = out->data + out->len;
    const unsigned char *from = (const unsigned char *)bytes.ptr;
    for (size_t at = 0; at < bytes.len; at += 3, to += 4) {
        size_t left = bytes.len - at;
        uint32_t bits = (uint32_t)from[at] << 16 | (left > 1 ? (uint32_t)from[at + 1] << 8 : 0) |
                        (left > 2 ? from[at + 2] : 0);
        to[0] = digits[bits >> 18];
        to[1] = digits[bits >> 12 & 63];
        to[2] = (char)(left > 1 ? digits[bits >> 6 & 63] : '=');
        to[3] = (char)(left > 2 ? digits[bits & 63] : '=');
    }
    *to = '\0';
    out->len += len;
}

void ct_base64_decode(ct_buf *out, ct_str text) {
    unsigned bits = 0;
    for (size_t i = 0, count = 0; i < text.len; i++) {
        const char *digit = text.ptr[i] ? strchr(digits, text.ptr[i]) : NULL;
        if (!digit)
            continue;
        bits = (bits & 0xff) << 6 | (unsigned)(digit - digits);
        if (count++ % 4)
            ct_buf_putc(out, (char)(bits >> (4 - count % 4) % 4 * 2));
    }
}
