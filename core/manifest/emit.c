#include "manifest/emit.h"

#include "base/bytes.h"

/* The letter after the backslash, for the characters that have one. */
static char short_escape(uint32_t code) {
    static const char letters[128] = {['"'] = '"',  ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f',
                                      ['\n'] = 'n', ['\r'] = 'r',  ['\t'] = 't'};
    return (char)(code < 128 ? letters[code] : '\0');
}

int64_t ct_json_string_bytes(ct_str text) {
    int64_t bytes = (int64_t)text.len + 2;
    const char *end = text.ptr + text.len;
    for (const char *at = text.ptr; (at = ct_bytes_find_escape(at, end)) < end; at++) {
        ct_str rest = ct_str_between(at, end);
        if ((unsigned char)*at < 0x80)
            bytes += short_escape((unsigned char)*at) ? 1 : 5;
        else if (ct_str_starts(rest, "\xe2\x80\xa8") || ct_str_starts(rest, "\xe2\x80\xa9"))
            bytes += 3;
    }
    return bytes;
}

static inline int64_t key_bytes(const ct_node *entry) {
    if (entry->flags & CT_NODE_SIMPLE_KEY)
        return (int64_t)entry->key_len + 3;
    return ct_json_string_bytes(ct_node_key(entry)) + 1;
}

static int64_t count_bytes(const ct_node *node);

static inline int64_t bytes_of(const ct_node *node) {
    if (node->flags & CT_NODE_SIMPLE_TEXT)
        return (int64_t)node->len + 2;
    return node->json_bytes ? node->json_bytes : count_bytes(node);
}

static int64_t count_bytes(const ct_node *node) {
    int64_t bytes = node->len;
    if (node->type == CT_STRING) {
        bytes = ct_json_string_bytes(ct_node_text(node));
    } else if (node->type == CT_NUMBER) {
        bytes = (int64_t)ct_node_text(node).len;
    } else if (node->type >= CT_SEQ) {
        bytes += node->len ? 1 : 2;
        bool has_keys = node->type == CT_MAP;
        for (size_t i = 0, count = node->len; i < count; i++) {
            const ct_node *kid = node->kids[i];
            bytes += bytes_of(kid) + (has_keys ? key_bytes(kid) : 0);
        }
    }
    /* The limits on a document and its aliases keep this below 2^32. */
    ct_node_mutable(node)->json_bytes = (uint32_t)bytes;
    return bytes;
}

int64_t ct_json_bytes(const ct_node *node) {
    return node ? bytes_of(node) : 4;
}

int64_t ct_json_entry_bytes(const ct_node *entry) {
    return key_bytes(entry) + ct_json_bytes(entry);
}

static bool needs_escape(uint32_t code, ct_dialect dialect) {
    if (code < ' ' || code == '"' || code == '\\' || code == 0x2028 || code == 0x2029)
        return true;
    if (dialect == CT_JSON_GO)
        return code == '<' || code == '>' || code == '&';
    return (code >= 0x7f && code < 0xa0) || code == 0xfeff || (code | 1) == 0xffff;
}

void ct_json_add_string(ct_buf *out, ct_str text, ct_dialect dialect) {
    ct_buf_putc(out, '"');
    size_t copied = 0;
    const char *end = text.ptr + text.len;
    const char *unusual = text.ptr;
    for (size_t i = 0, len = 0; i < text.len; i += len) {
        /* Long runs of plain ASCII are passed over in vectors. */
        if (text.len - i > 32) {
            unusual =
                unusual > text.ptr + i ? unusual : ct_bytes_find_unusual(text.ptr + i, end - 1);
            i = (size_t)(ct_bytes_find_escape(text.ptr + i, unusual) - text.ptr);
        }
        uint32_t code = (unsigned char)text.ptr[i];
        len = code < 0x80 ? 1 : ct_utf8_decode(ct_str_from(text, i), &code);
        if (len && !needs_escape(code, dialect))
            continue;
        if (!len) {
            code = 0xfffd;
            len = 1;
        }
        ct_buf_add(out, ct_str_slice(text, copied, i));
        char pair[] = {'\\', short_escape(code)};
        if (pair[1])
            ct_buf_add(out, (ct_str){pair, 2});
        else
            ct_buf_printf(out, "\\u%04x", code);
        copied = i + len;
    }
    ct_buf_add(out, ct_str_from(text, copied));
    ct_buf_putc(out, '"');
}

void ct_json_add_with(ct_buf *out, const ct_node *node, ct_dialect dialect,
                      ct_json_substitute *substitute) {
    if (substitute && substitute(out, node))
        return;
    ct_type type = ct_node_type(node);
    if (type == CT_STRING) {
        ct_json_add_string(out, ct_node_text(node), dialect);
        return;
    }
    if (type < CT_SEQ) {
        ct_buf_add(out, node ? ct_node_text(node) : CT_STR("null"));
        return;
    }
    ct_buf_putc(out, type == CT_MAP ? '{' : '[');
    for (size_t i = 0; i < node->len; i++) {
        if (i)
            ct_buf_putc(out, ',');
        if (type == CT_MAP) {
            ct_json_add_string(out, ct_node_key(node->kids[i]), dialect);
            ct_buf_putc(out, ':');
        }
        ct_json_add_with(out, node->kids[i], dialect, substitute);
    }
    ct_buf_putc(out, type == CT_MAP ? '}' : ']');
}

void ct_json_add(ct_buf *out, const ct_node *node, ct_dialect dialect) {
    ct_json_add_with(out, node, dialect, NULL);
}

ct_str ct_json_text(ct_arena *arena, const ct_node *node) {
    ct_buf out = {0};
    ct_json_add(&out, node, CT_JSON_PORTABLE);
    return ct_buf_finish(&out, arena);
}

/* The JSON is not kept: that of `properties` holds all below it again, at every level. */
ct_match ct_json_match(const ct_pattern *pattern, const ct_node *node) {
    if (node->type < CT_SEQ)
        return ct_pattern_match(pattern, ct_node_text(node));
    ct_buf json = {0};
    ct_json_add(&json, node, CT_JSON_PORTABLE);
    ct_match match = ct_pattern_match(pattern, ct_buf_str(&json));
    ct_buf_free(&json);
    return match;
}
