/* Strict JSON, as Go reads it. */
#include "manifest/readers.h"

#include "base/bytes.h"
#include "manifest/decode.h"
#include "manifest/typing.h"

#include <float.h>

typedef struct reader {
    ct_tree *tree;
    const char *at, *end;
    ct_node *dummy; /* if set, nothing is built: every value is read into this */
    bool counts;    /* the values read into `dummy` count against the limit */
    size_t depth;
    ct_spans *runs; /* see ct_json_measure_list(); may be NULL */
    size_t run_bytes;
    bool at_items;
} reader;

static size_t here(const reader *r) {
    return (size_t)(r->at - r->tree->text.ptr);
}

static char peek(const reader *r) {
    return (char)(r->at < r->end ? *r->at : '\0');
}

static bool take(reader *r, char c) {
    bool found = peek(r) == c;
    r->at += found;
    return found;
}

static inline void skip_space(reader *r) {
    while (r->at < r->end && ct_is_space(*r->at))
        r->at = r->at[0] == '\n' ? ct_bytes_skip_spaces(r->at + 1, r->end) : r->at + 1;
}

static ct_node *expected(reader *r, const char *what) {
    return ct_tree_fail(r->tree, here(r), "invalid JSON: expected %s%s", what,
                        r->at == r->end ? ", but the text ends" : "");
}

static size_t read_escape(ct_str text, uint32_t *code) {
    static const char letters[] = "\"\\/bfnrt";
    const char *simple = text.len > 1 && text.ptr[1] ? strchr(letters, text.ptr[1]) : NULL;
    if (simple) {
        *code = (uint32_t) "\"\\/\b\f\n\r\t"[simple - letters];
        return 2;
    }
    if (!ct_str_starts(text, "\\u") || !ct_decode_hex(ct_str_from(text, 2), 4, code))
        return 0;
    if (*code < 0xd800 || *code > 0xdfff)
        return 6;
    ct_str rest = ct_str_from(text, 6);
    uint32_t low = 0;
    if (*code < 0xdc00 && ct_str_starts(rest, "\\u") &&
        ct_decode_hex(ct_str_from(rest, 2), 4, &low) && low >= 0xdc00 && low <= 0xdfff) {
        *code = 0x10000 + ((*code - 0xd800) << 10) + (low - 0xdc00);
        return 12;
    }
    *code = 0xfffd;
    return 6;
}

static ct_str unescape(ct_arena *arena, ct_str raw) {
    char *text = ct_arena_take(arena, raw.len);
    size_t len = 0;
    for (size_t i = 0; i < raw.len;) {
        if (raw.ptr[i] != '\\') {
            text[len++] = raw.ptr[i++];
            continue;
        }
        uint32_t code = 0;
        i += read_escape(ct_str_from(raw, i), &code);
        len += ct_utf8_encode(code, text + len);
    }
    return (ct_str){text, len};
}

/* The next byte that JSON escapes, or that is not ASCII. */
static inline const char *find_special(const char *at, const char *end) {
#ifdef CT_LANES
    for (; end - at >= 16; at += 16) {
        ct_lanes bytes = ct_load16(at);
        CT_RETURN_AT_FIRST(ct_lanes_outside(bytes, ' ', '~') | ct_lanes_escaped_in_json(bytes));
    }
#endif
    while (at < end && ct_is_printable(*at) && !ct_is_escaped_in_json(*at))
        at++;
    return at;
}

/* `*is_simple` says whether the text is written as Go writes it, with no escape. */
static inline bool read_string(reader *r, ct_str *text, bool *is_simple) {
    const char *start = ++r->at;
    bool escaped = false;
    for (*is_simple = true;; *is_simple = false) {
        r->at = find_special(r->at, r->end);
        unsigned char c = (unsigned char)peek(r);
        if (c == '"')
            break;
        uint32_t code = 0;
        size_t len = 1;
        if (c < ' ')
            return expected(r, "a closing quote");
        if (c == '\\')
            len = read_escape(ct_str_between(r->at, r->end), &code);
        else if (c >= 0x80)
            len = ct_utf8_decode(ct_str_between(r->at, r->end), &code);
        if (!len)
            return expected(r, c == '\\' ? "a known escape" : "UTF-8; save the file as UTF-8");
        escaped |= c == '\\';
        r->at += len;
    }
    *text = ct_str_between(start, r->at++);
    if (escaped && !r->dummy)
        *text = unescape(r->tree->arena, *text);
    return true;
}

static bool skip_digits(reader *r) {
    const char *start = r->at;
    const char *at = start;
    while (at < r->end && ct_is_digit(*at))
        at++;
    r->at = at;
    return at > start;
}

static ct_node *read_number(reader *r, ct_node *node) {
    const char *start = r->at;
    take(r, '-');
    if (!take(r, '0') && !skip_digits(r))
        return expected(r, "a value");
    bool is_fraction = take(r, '.');
    if (is_fraction && !skip_digits(r))
        return expected(r, "a digit");
    if (take(r, 'e') || take(r, 'E')) {
        is_fraction = false;
        if (!take(r, '+'))
            take(r, '-');
        if (!skip_digits(r))
            return expected(r, "a digit");
    }
    if (r->dummy)
        return node;
    /* A data file has millions of these, and finding Go's spelling takes long. One of this length
     * is in range, and that spelling needs no more room than it has. */
    if (is_fraction && r->at - start < DBL_MAX_10_EXP) {
        node->type = CT_NUMBER;
        node->end = (uint32_t)here(r);
        ct_decode_later(r->tree, node, 0);
        return node;
    }
    ct_typed typed = ct_typing_resolve(r->tree->arena, ct_str_between(start, r->at));
    if (typed.type != CT_NUMBER)
        return ct_tree_fail(r->tree, node->start, "this number is out of range");
    return ct_typing_set_value(r->tree, node, typed) ? node : NULL;
}

static ct_node *read_word(reader *r, ct_node *node, ct_type type, const char *word) {
    if (!ct_str_starts(ct_str_between(r->at, r->end), word))
        return expected(r, "a value");
    r->at += strlen(word);
    node->type = (uint8_t)type;
    ct_node_set_text(node, ct_str_of(word));
    return node;
}

static ct_node *read_value(reader *r);

static ct_node *read_entry(reader *r) {
    size_t entry = here(r);
    ct_str key = {0};
    if (peek(r) != '"')
        return expected(r, "a quoted key");
    bool is_simple = false;
    if (!read_string(r, &key, &is_simple))
        return NULL;
    skip_space(r);
    if (r->depth == 1)
        r->at_items = r->runs && !r->runs->len && ct_str_is(key, "items");
    ct_node *node = take(r, ':') ? read_value(r) : expected(r, "`:`");
    if (node) {
        node->entry = (uint32_t)entry;
        node->flags |= is_simple ? CT_NODE_SIMPLE_KEY : 0;
        ct_node_set_key(node, key);
    }
    return node;
}

static void add_item(reader *r, const char *start) {
    const char *text = r->tree->text.ptr;
    const char *line = ct_bytes_skip_spaces_back(text, start);
    ct_span item = {(uint32_t)((line[-1] == '\n' ? line : start) - text), (uint32_t)here(r)};
    ct_spans_add_run(r->runs, r->tree->arena, item, r->run_bytes);
}

static ct_node *read_collection(reader *r, ct_node *node, ct_type type) {
    char closer = type == CT_MAP ? '}' : ']';
    size_t base = r->tree->stack.len;
    node->type = (uint8_t)type;
    node->style = CT_STYLE_FLOW;
    if (!ct_tree_within_limits(r->tree, ++r->depth, here(r)))
        return NULL;
    r->at++;
    skip_space(r);
    for (bool more = peek(r) != closer; more; more = take(r, ',')) {
        skip_space(r);
        const char *start = r->at;
        ct_node *kid = type == CT_MAP ? read_entry(r) : read_value(r);
        if (!kid || (r->tree->nodes > CT_MAX_NODES && !ct_tree_fail_too_many(r->tree, kid->start)))
            return NULL;
        if (!r->dummy)
            ct_tree_push(r->tree, kid);
        else if (r->at_items && r->depth == 2 && type == CT_SEQ)
            add_item(r, start);
        skip_space(r);
    }
    if (!take(r, closer))
        return expected(r, type == CT_MAP ? "`,` or `}`" : "`,` or `]`");
    r->depth--;
    return r->dummy ? node : ct_tree_close(r->tree, node, base);
}

static ct_node *new_node(reader *r) {
    if (!r->dummy)
        return ct_tree_node(r->tree, CT_STRING, CT_STYLE_PLAIN, here(r));
    r->tree->nodes += r->counts;
    r->dummy->start = (uint32_t)here(r);
    return r->dummy;
}

static ct_node *read_value(reader *r) {
    skip_space(r);
    ct_node *node = new_node(r);
    char first = peek(r);
    if (first == '{' || first == '[') {
        node = read_collection(r, node, first == '{' ? CT_MAP : CT_SEQ);
    } else if (first == '"') {
        ct_str text = {0};
        bool is_simple = false;
        if (!read_string(r, &text, &is_simple))
            return NULL;
        node->flags = is_simple ? CT_NODE_SIMPLE_TEXT : 0;
        node->style = CT_STYLE_DOUBLE;
        ct_node_set_text(node, text);
    } else if (first == 't' || first == 'f') {
        node = read_word(r, node, CT_BOOL, first == 't' ? "true" : "false");
    } else {
        node = first == 'n' ? read_word(r, node, CT_NULL, "null") : read_number(r, node);
    }
    if (node)
        node->end = (uint32_t)here(r);
    return node;
}

static reader reader_of(ct_tree *tree, ct_node *dummy) {
    ct_str text = tree->text;
    return (reader){.tree = tree, .at = text.ptr, .end = text.ptr + text.len, .dummy = dummy};
}

void ct_json_count(ct_tree *tree) {
    reader r = reader_of(tree, &(ct_node){0});
    r.counts = true;
    read_value(&r);
}

bool ct_json_read(ct_tree *tree) {
    reader r = reader_of(tree, NULL);
    tree->root = read_value(&r);
    skip_space(&r);
    if (r.at != r.end)
        expected(&r, "nothing after the value");
    return !tree->error;
}

size_t ct_json_measure_list(ct_tree *tree, size_t run_bytes, ct_spans *runs) {
    reader r = reader_of(tree, &(ct_node){0});
    r.runs = runs;
    r.run_bytes = run_bytes;
    return read_value(&r) ? here(&r) : 0;
}

size_t ct_json_measure(ct_tree *tree) {
    return ct_json_measure_list(tree, 0, NULL);
}
