#include "manifest/decode.h"

#include "base/bytes.h"
#include "base/real.h"

#include <stdlib.h>

bool ct_decode_hex(ct_str text, size_t digits, uint32_t *value) {
    *value = 0;
    if (text.len < digits)
        return false;
    for (size_t i = 0; i < digits; i++) {
        if (ct_digit_value(text.ptr[i]) == 16)
            return false;
        *value = *value << 4 | (uint32_t)ct_digit_value(text.ptr[i]);
    }
    return true;
}

size_t ct_decode_escape(ct_str text, uint32_t *code) {
    static const char letters[] = "0abtnvfre \"\\N_LP";
    static const uint32_t codes[] = {0,  7,   8,   9,    10,   11,   12,     13,
                                     27, ' ', '"', '\\', 0x85, 0xa0, 0x2028, 0x2029};
    if (text.len < 2 || !text.ptr[1])
        return 0;
    char letter = text.ptr[1];
    const char *simple = strchr(letters, letter);
    if (simple) {
        *code = codes[simple - letters];
        return 2;
    }
    size_t digits = letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
    if (!digits || !ct_decode_hex(ct_str_from(text, 2), digits, code))
        return 0;
    return *code > 0x10ffff || (*code >= 0xd800 && *code <= 0xdfff) ? 0 : digits + 2;
}

/* Searches on past `end`, as far as the document goes, so that a short last line too takes one
 * step. */
static const char *find(const char *at, const char *end, const char *limit, char a, char b) {
    const char *found = ct_bytes_find_either(at, limit - end < 16 ? limit : end + 16, a, b);
    return found < end ? found : end;
}

static char *put(char *out, const char *start, const char *end) {
    memcpy(out, start, (size_t)(end - start));
    return out + (end - start);
}

static char *put_breaks(char *out, size_t count) {
    while (count--)
        *out++ = '\n';
    return out;
}

static const char *skip_space(const char *at, const char *end, size_t *breaks) {
    for (*breaks = 0; at < end && ct_is_space(*at); at = ct_bytes_skip_spaces(at + 1, end))
        *breaks += *at == '\n';
    return at;
}

/* Plain and quoted scalars: a line break is a space, and each further one is itself. */
static char *decode_flow(char *out, const char *at, const char *end, const char *limit,
                         ct_style style) {
    char special = (char)(style == CT_STYLE_SINGLE ? '\'' : style == CT_STYLE_DOUBLE ? '\\' : '\n');
    while (true) {
        const char *stop = find(at, end, limit, '\n', special);
        const char *last = stop;
        while (stop < end && *stop == '\n' && last > at && ct_is_space(last[-1]))
            last--;
        out = put(out, at, last);
        size_t breaks = 0;
        if (stop == end)
            return out;
        if (*stop == '\n') {
            at = skip_space(stop, end, &breaks);
            if (breaks == 1)
                *out++ = ' ';
            out = put_breaks(out, breaks - 1);
        } else if (*stop == '\'') {
            *out++ = '\'';
            at = stop + 2;
        } else if (stop[1] == '\n' || stop[1] == '\r') {
            at = skip_space(stop + 1, end, &breaks);
            out = put_breaks(out, breaks - 1);
        } else {
            uint32_t code = 0;
            at = stop + ct_decode_escape(ct_str_between(stop, end), &code);
            out += ct_utf8_encode(code, out);
        }
    }
}

static char *decode_block(char *out, const char *at, const char *end, const char *limit,
                          size_t indent) {
    bool folds = at[0] == '>';
    bool strips = at[1] == '-' || (ct_is_digit(at[1]) && at[2] == '-');
    bool started = false;
    bool was_indented = false;
    size_t breaks = 0;
    for (at = find(at, end, limit, '\n', '\n'); at < end;) {
        const char *line = at + 1;
        at = find(line, end, limit, '\n', '\n');
        const char *last = at > line && at[-1] == '\r' ? at - 1 : at;
        if ((size_t)(last - line) <= indent) {
            breaks++;
            continue;
        }
        bool indented = ct_is_blank(line[indent]);
        if (started && (!folds || indented || was_indented))
            breaks++;
        else if (started && !breaks)
            *out++ = ' ';
        out = put(put_breaks(out, breaks), line + indent, last);
        breaks = 0;
        started = true;
        was_indented = indented;
    }
    return put_breaks(out, started && !strips);
}

static char *decode_number(char *out, ct_str raw) {
    ct_arena scratch = {0};
    ct_str text = ct_real_spell(&scratch, strtod(ct_arena_copy(&scratch, raw), NULL), CT_REAL_JSON);
    out = put(out, text.ptr, text.ptr + text.len);
    ct_arena_free(&scratch);
    return out;
}

void ct_decode_scalar(ct_node *node) {
    ct_encoded *e = node->encoded;
    const char *start = e->raw.ptr;
    const char *end = start + e->raw.len;
    size_t quote = node->style != CT_STYLE_PLAIN;
    char *last =
        node->type == CT_NUMBER ? decode_number(e->room, e->raw)
        : ct_node_is_block_scalar(node)
            ? decode_block(e->room, start, end, e->limit, e->indent)
            : decode_flow(e->room, start + quote, end - quote, e->limit, (ct_style)node->style);
    node->flags &= ~CT_NODE_ENCODED;
    ct_node_set_text(node, ct_str_between(e->room, last));
}

bool ct_decode_alike(const ct_node *a, const ct_node *b) {
    return a->encoded->indent == b->encoded->indent &&
           ct_str_equal(a->encoded->raw, b->encoded->raw);
}
