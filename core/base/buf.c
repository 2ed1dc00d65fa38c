#include "base/buf.h"

#include <stdio.h>
#include <stdlib.h>

void ct_buf_reserve(ct_buf *buf, size_t more) {
    size_t needed = buf->len + more + 1;
    if (needed <= buf->cap)
        return;
    size_t doubled = buf->cap ? buf->cap * 2 : 128;
    buf->cap = needed > doubled ? needed : doubled;
    buf->data = ct_heap_resize(buf->data, buf->cap);
    buf->data[buf->len] = '\0';
}

void ct_buf_repeat(ct_buf *buf, const char *text, size_t times) {
    while (times--)
        ct_buf_puts(buf, text);
}

void ct_buf_printf(ct_buf *buf, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = NULL;
    int len = vasprintf(&text, format, args);
    va_end(args);
    if (len < 0)
        ct_out_of_memory();
    ct_buf_add(buf, (ct_str){text, (size_t)len});
    free(text);
}

ct_str ct_buf_finish(ct_buf *buf, ct_arena *arena) {
    ct_str text = {ct_arena_copy(arena, ct_buf_str(buf)), buf->len};
    ct_buf_free(buf);
    return text;
}

void ct_buf_free(ct_buf *buf) {
    free(buf->data);
    *buf = (ct_buf){0};
}
