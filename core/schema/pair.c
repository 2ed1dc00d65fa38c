#include "schema/pair.h"

#include "schema/path.h"

static void add_path(ct_buf *out, const ct_schema_pair *at) {
    if (at->parent)
        add_path(out, at->parent);
    if (!at->is_property)
        return;
    ct_buf_puts(out, out->len ? "." : "");
    /* Where a template's branches repeat a key, a NUL and a number follow it. */
    ct_str key = ct_pair_key(at);
    ct_buf_add_escaped(out, ct_str_cut(&key, '\0'), CT_PATH_SPECIAL);
}

const char *ct_schema_pair_path(ct_arena *arena, const ct_schema_pair *at) {
    ct_buf out = {0};
    add_path(&out, at);
    return ct_buf_finish(&out, arena).ptr;
}
