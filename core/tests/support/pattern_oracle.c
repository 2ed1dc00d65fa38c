#include "tests/support/oracles.h"

#include "base/buf.h"
#include "regexp/regexp.h"

/* Parentheses deepen the tree, so only a short pattern is sure to stay within Go's limits. */
enum { MOST_WRAPPED_BYTES = 300 };

bool ct_is_one_line_of_utf8(ct_str text) {
    while (text.len) {
        uint32_t code = 0;
        size_t len = ct_utf8_decode(text, &code);
        if (!len || code < ' ')
            return false;
        text = ct_str_from(text, len);
    }
    return true;
}

ct_str ct_enclosed(ct_arena *arena, const char *before, ct_str text, const char *after) {
    ct_buf out = {0};
    ct_buf_puts(&out, before);
    ct_buf_add(&out, text);
    ct_buf_puts(&out, after);
    return ct_buf_finish(&out, arena);
}

const char *ct_oracle_pattern(ct_arena *arena, ct_str bytes) {
    ct_str text = bytes;
    ct_str pattern = ct_str_cut(&text, '\n');
    const char *error = ct_regexp_error(arena, pattern);
    ct_answer answer = ct_regexp_match(arena, pattern, text);
    if (error && !ct_is_one_line_of_utf8(ct_str_of(error)))
        return "the complaint is not one line of UTF-8";
    if (error)
        return answer == CT_UNSURE ? NULL : "a pattern that does not compile gave an answer";
    /* An open \Q would quote what is added. */
    if (pattern.len > MOST_WRAPPED_BYTES || ct_str_has(pattern, "\\Q"))
        return NULL;
    ct_str grouped = ct_enclosed(arena, "(", pattern, ")|\\b\\B");
    if ((error = ct_regexp_error(arena, grouped)))
        return ct_arena_printf(arena, "it is valid, but not in a group: %s", error);
    ct_answer again = ct_regexp_match(arena, grouped, text);
    if (answer != CT_UNSURE && again != CT_UNSURE && answer != again)
        return "it matches otherwise in a group";
    if (ct_regexp_match(arena, ct_enclosed(arena, "(?:", pattern, ")?"), text) == CT_NO)
        return "it fails to match even when it is optional";
    return NULL;
}
