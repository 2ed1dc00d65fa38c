#include "cel/names.h"

#include "base/buf.h"

static const struct {
    const char *plain, *escaped;
} escapes[] = {{"__", "__underscores__"}, {".", "__dot__"}, {"-", "__dash__"}, {"/", "__slash__"}};

bool ct_cel_is_name(ct_str text) {
    return text.len && !ct_is_digit(text.ptr[0]) && ct_str_skip(text, 0, ct_is_word) == text.len;
}

bool ct_cel_is_reserved(ct_str word) {
    static const char *const reserved[] = {
        "as",     "break",  "const", "continue", "else",  "false",     "for",  "function",
        "if",     "import", "in",    "let",      "loop",  "namespace", "null", "package",
        "return", "true",   "var",   "void",     "while", NULL};
    for (const char *const *each = reserved; word.len && *each && **each <= word.ptr[0]; each++)
        if (**each == word.ptr[0] && ct_str_is(word, *each))
            return true;
    return false;
}

/* Replaces from left to right, in either direction. */
static ct_str respell(ct_arena *arena, ct_str text, bool escaping) {
    ct_buf out = {0};
    while (text.len) {
        const char *from = NULL;
        for (size_t i = 0; !from && i < CT_LENGTH(escapes); i++) {
            if (!ct_str_starts(text, escaping ? escapes[i].plain : escapes[i].escaped))
                continue;
            from = escaping ? escapes[i].plain : escapes[i].escaped;
            ct_buf_puts(&out, escaping ? escapes[i].escaped : escapes[i].plain);
        }
        if (!from)
            ct_buf_putc(&out, text.ptr[0]);
        text = ct_str_from(text, from ? strlen(from) : 1);
    }
    return ct_buf_finish(&out, arena);
}

ct_str ct_cel_escape(ct_arena *arena, ct_str field) {
    if (ct_cel_is_reserved(field))
        return ct_str_printf(arena, "__%.*s__", CT_FMT(field));
    ct_str name = respell(arena, field, true);
    return ct_cel_is_name(name) ? name : CT_STR("");
}

ct_str ct_cel_unescape(ct_arena *arena, ct_str name) {
    if (!memchr(name.ptr, '_', name.len))
        return ct_cel_is_reserved(name) ? CT_STR("") : name;
    bool is_wrapped = name.len > 4 && ct_cel_is_reserved(ct_str_slice(name, 2, name.len - 2));
    ct_str inside = is_wrapped ? ct_str_slice(name, 2, name.len - 2) : CT_STR("");
    if (is_wrapped && ct_str_equal(ct_cel_escape(arena, inside), name))
        return inside;
    ct_str field = respell(arena, name, false);
    return ct_str_equal(ct_cel_escape(arena, field), name) ? field : CT_STR("");
}
