/* A growing run of bytes on the heap. A zeroed one is empty; its owner frees it.
 * Once anything was added, `data` ends in a NUL that `len` does not count. */
#ifndef CT_BASE_BUF_H
#define CT_BASE_BUF_H

#include "base/arena.h"

typedef struct ct_buf {
    char *data;
    size_t len, cap;
} ct_buf;

void ct_buf_reserve(ct_buf *buf, size_t more);

static inline void ct_buf_add(ct_buf *buf, ct_str text) {
    if (buf->cap - buf->len <= text.len)
        ct_buf_reserve(buf, text.len);
    if (text.len)
        memcpy(buf->data + buf->len, text.ptr, text.len);
    buf->len += text.len;
    buf->data[buf->len] = '\0';
}

static inline void ct_buf_puts(ct_buf *buf, const char *text) {
    ct_buf_add(buf, ct_str_of(text));
}

static inline void ct_buf_putc(ct_buf *buf, char c) {
    ct_buf_add(buf, (ct_str){&c, 1});
}

static inline ct_str ct_buf_str(const ct_buf *buf) {
    return (ct_str){buf->data ? buf->data : "", buf->len};
}

void ct_buf_repeat(ct_buf *buf, const char *text, size_t times);
void ct_buf_printf(ct_buf *buf, const char *format, ...) CT_PRINTF(2, 3);
/* Moves the text into the arena and frees the buffer. */
ct_str ct_buf_finish(ct_buf *buf, ct_arena *arena);
void ct_buf_free(ct_buf *buf);

#endif
