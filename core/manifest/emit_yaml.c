#include "manifest/emit.h"

#include "manifest/typing.h"

static bool is_in_plain_scalar(char c) {
    return ct_is_word(c) || c == '-' || c == '.' || c == '/';
}

/* Typing a word that starts with a letter takes no memory. */
static void add_yaml_string(ct_buf *out, ct_str text) {
    if (text.len && ct_is_alpha(text.ptr[0]) &&
        ct_str_skip(text, 0, is_in_plain_scalar) == text.len &&
        (!ct_typing_needed(text) || ct_typing_resolve(&(ct_arena){0}, text).type == CT_STRING))
        ct_buf_add(out, text);
    else
        ct_json_add_string(out, text, CT_JSON_PORTABLE);
}

/* The first line's indentation is already written. */
static void add_yaml(ct_buf *out, const ct_node *node, size_t indent) {
    enum { LONGEST_SIMPLE_KEY = 128 };
    if (!ct_node_count(node)) {
        if (node->type == CT_STRING)
            add_yaml_string(out, ct_node_text(node));
        else
            ct_json_add(out, node, CT_JSON_PORTABLE);
        ct_buf_putc(out, '\n');
    }
    for (size_t i = 0; i < ct_node_count(node); i++) {
        const ct_node *kid = node->kids[i];
        bool is_entry = node->type == CT_MAP;
        bool is_long = kid->key_len > LONGEST_SIMPLE_KEY;
        ct_buf_repeat(out, " ", i ? indent : 0);
        ct_buf_puts(out, !is_entry ? "- " : is_long ? "? " : "");
        if (is_entry) {
            add_yaml_string(out, ct_node_key(kid));
            if (is_long)
                ct_buf_printf(out, "\n%*s", (int)indent, "");
            ct_buf_puts(out, ct_node_count(kid) ? ":\n" : ": ");
            ct_buf_repeat(out, " ", ct_node_count(kid) ? indent + 2 : 0);
        }
        add_yaml(out, kid, indent + 2);
    }
}

void ct_yaml_add(ct_buf *out, const ct_node *node) {
    add_yaml(out, node, 0);
}
