#include "loosen/schema_pair.h"

#include "base/buf.h"

static void add_path(ct_buf *out, const ct_schema_pair *at) {
    if (at->parent)
        add_path(out, at->parent);
    if (!at->is_property)
        return;
    ct_buf_puts(out, out->len ? "." : "");
    ct_str name = ct_node_key(at->before ? at->before : at->after);
    /* Where a template's branches repeat a key, a NUL and a number follow it. */
    for (size_t i = 0; i < name.len && name.ptr[i]; i++) {
        if (strchr(".:*\\", name.ptr[i]))
            ct_buf_putc(out, '\\');
        ct_buf_putc(out, name.ptr[i]);
    }
}

const char *ct_schema_pair_path(ct_arena *arena, const ct_schema_pair *at) {
    ct_buf out = {0};
    add_path(&out, at);
    return ct_buf_finish(&out, arena).ptr;
}
