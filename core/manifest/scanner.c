/* Goes line by line, decodes nothing, and gives up at the first thing that it is not sure of:
 * anchors, tags, `?` keys, `|+`, tabs outside text, and every mistake. */
#include "manifest/readers.h"

#include "base/bytes.h"
#include "manifest/decode.h"
#include "manifest/typing.h"

#include <limits.h>

enum { LONGEST_KEY = 1000, AT_END = -1 };

/* What ends plain text between brackets, and what the scanner leaves to libyaml there. */
static const char flow_stops[] = ",[]{}:#?\t\r\n";

typedef struct scanner {
    ct_tree *tree;
    const char *base, *end;
    /* The current line: its start, its first other byte than a space, its end, the next line. */
    const char *line, *at, *eol, *next;
    int indent;
    size_t depth;
    bool has_tabs;
} scanner;

/* Leaves out what libyaml refuses, and what it takes for a line break or a BOM. */
static bool is_ordinary(scanner *s) {
    for (const char *at = s->base; (at = ct_bytes_find_unusual(at, s->end)) < s->end;) {
        uint32_t code = 0;
        size_t len = ct_utf8_decode(ct_str_between(at, s->end), &code);
        s->has_tabs |= code == '\t';
        if (code == '\r' ? at[1] != '\n' : code != '\t' && code < 0xa0)
            return false;
        if (!len || code == 0x2028 || code == 0x2029 || code == 0xfeff || (code | 1) == 0xffff)
            return false;
        at += len;
    }
    return true;
}

static uint32_t offset(const scanner *s, const char *at) {
    return (uint32_t)(at - s->base);
}

static inline void load_line(scanner *s) {
    const char *at = s->line = s->next;
    if (at >= s->end) {
        s->at = s->eol = s->end;
        s->indent = AT_END;
        return;
    }
    at = ct_bytes_skip_spaces(at, s->end);
    const char *feed = ct_bytes_find_either(at, s->end, '\n', '\n');
    s->next = feed < s->end ? feed + 1 : feed;
    s->eol = feed > at && feed[-1] == '\r' ? feed - 1 : feed;
    s->at = at;
    s->indent = (int)(at - s->line);
}

static bool is_blank_line(const scanner *s) {
    return s->at == s->eol && s->indent != AT_END;
}

static void pass_comments(scanner *s) {
    while (s->indent != AT_END && (s->at == s->eol || *s->at == '#'))
        load_line(s);
}

static inline void skip_comments(scanner *s) {
    if (s->at == s->eol || *s->at == '#')
        pass_comments(s);
}

static inline void next_line(scanner *s) {
    load_line(s);
    skip_comments(s);
}

static const char *skip_spaces(const char *at) {
    while (*at == ' ')
        at++;
    return at;
}

/* Most keys, and the values of `type`, are words, in which there is nothing to look out for. */
static inline const char *skip_word(const scanner *s, const char *at) {
#ifdef CT_LANES
    for (; s->end - at >= 16; at += 16) {
        ct_lanes bytes = ct_load16(at);
        CT_RETURN_AT_FIRST(~((ct_lanes)((ct_lanes)((bytes | 0x20) - 'a') <= 'z' - 'a') |
                             (ct_lanes)((ct_lanes)(bytes - '0') <= 9) | ct_lanes_of(bytes, '-') |
                             ct_lanes_of(bytes, '_')));
    }
#endif
    static const bool in_word[256] = {
        ['a' ... 'z'] = 1, ['A' ... 'Z'] = 1, ['0' ... '9'] = 1, ['_'] = 1, ['-'] = 1};
    while (in_word[(unsigned char)*at])
        at++;
    return at;
}

static bool ends_token(const scanner *s, const char *at) {
    return at == s->eol || *at == ' ';
}

static bool has_tab(const scanner *s, const char *start, const char *end) {
    return s->has_tabs && memchr(start, '\t', (size_t)(end - start));
}

static bool ends_line(const scanner *s, const char *at) {
    const char *rest = skip_spaces(at);
    return rest == s->eol || (rest > at && *rest == '#');
}

/* Moves on, if nothing but a comment is left of the line. */
static ct_node *finish_line(scanner *s, ct_node *node) {
    if (!node || !ends_line(s, s->at))
        return NULL;
    next_line(s);
    return node;
}

static ct_node *encoded(scanner *s, ct_node *node) {
    node->flags |= CT_NODE_ENCODED;
    node->tree = s->tree;
    return node;
}

static bool starts_plain(const scanner *s, const char *at) {
    static const bool indicator[256] = {
        ['?'] = 1, [':'] = 1, [','] = 1, ['['] = 1, [']'] = 1, ['{'] = 1, ['}'] = 1,
        ['#'] = 1, ['&'] = 1, ['*'] = 1, ['!'] = 1, ['|'] = 1, ['>'] = 1, ['\''] = 1,
        ['"'] = 1, ['%'] = 1, ['@'] = 1, ['`'] = 1, ['\t'] = 1};
    return *at == '-' ? !ends_token(s, at + 1) : !indicator[(unsigned char)*at];
}

/* Where plain text stops on this line: at ": ", at the "#" of " #", or at the line's end. */
static const char *plain_stop(const scanner *s, const char *at) {
    for (;; at++) {
        /* Whole steps of 16 bytes are quicker, even though the last reaches past the line. */
        const char *end = s->end - s->eol < 16 ? s->eol : s->eol + ((at - s->eol) & 15);
        at = ct_bytes_find_either(at, end, ':', '#');
        if (at >= s->eol)
            return s->eol;
        if (*at == ':' ? ends_token(s, at + 1) : at[-1] == ' ')
            return at;
    }
}

static ct_node *plain_node(scanner *s, ct_str text) {
    ct_tree *tree = s->tree;
    ct_node *node = ct_tree_node(tree, CT_STRING, CT_STYLE_PLAIN, offset(s, text.ptr));
    node->end += (uint32_t)text.len;
    ct_node_set_text(node, text);
    if (!ct_typing_needed(text))
        return node;
    return ct_typing_set_value(tree, node, ct_typing_resolve(tree->arena, text)) ? node : NULL;
}

/* A word that ends its line, and that no further line continues: most values are such. Gives NULL,
 * having read nothing, for any other. */
static inline ct_node *scan_word(scanner *s, int parent) {
    ct_str word = ct_str_between(s->at, s->eol);
    if (word.len >= 16 || ct_typing_needed(word) || skip_word(s, s->at) != s->eol)
        return NULL;
    const scanner before = *s;
    load_line(s);
    if (s->indent > parent || s->at == s->eol) {
        *s = before;
        return NULL;
    }
    skip_comments(s);
    ct_node *node = ct_tree_node(s->tree, CT_STRING, CT_STYLE_PLAIN, offset(s, word.ptr));
    node->end += (uint32_t)word.len;
    node->flags = CT_NODE_SIMPLE_TEXT;
    ct_node_set_text(node, word);
    return node;
}

static ct_node *scan_plain(scanner *s, int parent) {
    const char *start = s->at;
    const char *last = NULL;
    size_t lines = 0;
    bool commented = false;
    do {
        const char *stop = plain_stop(s, s->at);
        commented = stop != s->eol;
        if ((commented && *stop == ':') || has_tab(s, s->at, stop))
            return NULL;
        for (last = stop; last[-1] == ' ';)
            last--;
        lines++;
        do
            load_line(s);
        while (is_blank_line(s));
    } while (!commented && s->indent > parent && *s->at != '#');
    skip_comments(s);
    if (lines == 1)
        return plain_node(s, ct_str_between(start, last));
    ct_node *node = ct_tree_node(s->tree, CT_STRING, CT_STYLE_PLAIN, offset(s, start));
    node->end = offset(s, last);
    return encoded(s, node);
}

/* Further lines must be indented more than `parent`. Leaves `s->at` past the closing quote. */
static ct_node *scan_quoted(scanner *s, int parent) {
    char quote = *s->at;
    ct_style style = quote == '"' ? CT_STYLE_DOUBLE : CT_STYLE_SINGLE;
    ct_node *node = encoded(s, ct_tree_node(s->tree, CT_STRING, style, offset(s, s->at)));
    for (const char *at = s->at + 1;;) {
        at = ct_bytes_find_either(at, s->eol, quote, quote == '"' ? '\\' : '\'');
        if (at == s->eol || (*at == '\\' && at + 1 == s->eol)) {
            load_line(s);
            if (s->indent <= parent && !is_blank_line(s))
                return NULL;
            at = s->at;
        } else if (*at == '\\') {
            uint32_t code = 0;
            size_t len = ct_decode_escape(ct_str_between(at, s->eol), &code);
            if (!len)
                return NULL;
            at += len;
        } else if (quote == '\'' && at[1] == '\'') {
            at += 2;
        } else {
            s->at = at + 1;
            node->end = offset(s, s->at);
            return node;
        }
    }
}

static ct_node *scan_block_scalar(scanner *s, int parent) {
    ct_style style = *s->at == '|' ? CT_STYLE_LITERAL : CT_STYLE_FOLDED;
    ct_node *node = encoded(s, ct_tree_node(s->tree, CT_STRING, style, offset(s, s->at)));
    const char *at = s->at + 1;
    int indent = 0;
    if (*at >= '1' && *at <= '9')
        indent = parent + (*at++ - '0');
    at += *at == '-';
    if (!ends_line(s, at))
        return NULL;
    const char *last = s->eol;
    for (load_line(s); s->indent != AT_END; load_line(s)) {
        if (is_blank_line(s)) {
            if (s->indent && !indent)
                return NULL;
            if (s->indent > indent)
                last = s->eol; /* spaces past the indentation are text */
            continue;
        }
        if (*s->at == '\t' && (!indent || s->indent < indent || ct_is_blank(s->eol[-1])))
            return NULL;
        if (!indent && s->indent > parent)
            indent = s->indent;
        if (!indent || s->indent < indent)
            break;
        last = s->eol;
    }
    node->len = (uint32_t)indent;
    node->end = offset(s, last);
    skip_comments(s);
    return node;
}

typedef struct key {
    ct_str text;
    const char *colon; /* NULL if the line has no key that the scanner knows */
    bool simple, quoted;
} key;

static inline key scan_key(const scanner *s, bool in_flow) {
    const char *at = *s->at == '-' ? s->at : skip_word(s, s->at);
    if (*at == ':' && at > s->at && ends_token(s, at + 1))
        return (key){.text = ct_str_between(s->at, at), .colon = at, .simple = true};
    if (*s->at == '"' || *s->at == '\'') {
        at = ct_bytes_find_either(s->at + 1, s->eol, *s->at, '\\');
        if (at == s->eol || *at != *s->at || at[1] != ':' || !(in_flow || ends_token(s, at + 2)))
            return (key){0};
        return (key){.text = ct_str_between(s->at + 1, at), .colon = at + 1, .quoted = true};
    }
    if (!starts_plain(s, s->at))
        return (key){0};
    at = plain_stop(s, s->at);
    ct_str text = ct_str_between(s->at, at);
    if (at == s->eol || *at != ':' || at[-1] == ' ' || has_tab(s, s->at, at) ||
        ct_str_is(text, "<<") || ct_str_starts(text, "---") || ct_str_starts(text, "..."))
        return (key){0};
    return (key){.text = text, .colon = at};
}

static inline bool set_key(scanner *s, ct_node *node, key k) {
    node->entry = offset(s, k.text.ptr - k.quoted);
    node->flags |= k.simple ? CT_NODE_SIMPLE_KEY : 0;
    ct_node_set_key(node, k.text);
    if (k.text.len > LONGEST_KEY)
        return false;
    return k.quoted || !ct_typing_needed(k.text) || ct_str_is(k.text, "type") ||
           ct_typing_set_key(s->tree, node, ct_typing_resolve(s->tree->arena, k.text), k.text);
}

static inline bool within_limit(scanner *s, const ct_node *latest) {
    return s->tree->nodes <= CT_MAX_NODES || ct_tree_fail_too_many(s->tree, latest->start);
}

static ct_node *scan_flow(scanner *s);

/* Moves to the next token between brackets. False if there is none, or it may be a marker. */
static bool skip_flow_space(scanner *s, const char *from) {
    s->at = skip_spaces(from);
    if (!ends_line(s, from))
        return true;
    next_line(s);
    return s->indent > 0 || (s->indent == 0 && *s->at != '-' && *s->at != '.');
}

static ct_node *scan_flow_value(scanner *s) {
    if (*s->at == '[' || *s->at == '{')
        return scan_flow(s);
    if (*s->at == '"' || *s->at == '\'')
        return scan_quoted(s, INT_MAX);
    const char *start = s->at;
    const char *last = start + strcspn(start, flow_stops);
    if (last == start || !starts_plain(s, start))
        return NULL;
    while (last[-1] == ' ')
        last--;
    s->at = last;
    return plain_node(s, ct_str_between(start, last));
}

static ct_node *scan_flow_entry(scanner *s) {
    key k = scan_key(s, true);
    if (!k.colon || (!k.quoted && strcspn(k.text.ptr, flow_stops) < k.text.len))
        return NULL;
    ct_node *node = skip_flow_space(s, k.colon + 1) ? scan_flow_value(s) : NULL;
    return node && set_key(s, node, k) ? node : NULL;
}

/* Leaves `s->at` past the closing bracket. */
static ct_node *scan_flow(scanner *s) {
    ct_tree *tree = s->tree;
    bool is_map = *s->at == '{';
    char closer = is_map ? '}' : ']';
    size_t base = tree->stack.len;
    ct_node *node = ct_tree_node(tree, is_map ? CT_MAP : CT_SEQ, CT_STYLE_FLOW, offset(s, s->at));
    if (++s->depth > CT_MAX_DEPTH || !skip_flow_space(s, s->at + 1))
        return NULL;
    while (*s->at != closer) {
        ct_node *kid = is_map ? scan_flow_entry(s) : scan_flow_value(s);
        if (!kid || !within_limit(s, kid) || !skip_flow_space(s, s->at))
            return NULL;
        ct_tree_push(tree, kid);
        if (*s->at != closer && (*s->at != ',' || !skip_flow_space(s, s->at + 1)))
            return NULL;
    }
    s->depth--;
    node->end = offset(s, ++s->at);
    return ct_tree_close(tree, node, base);
}

/* Anything but a block collection. */
static ct_node *scan_scalar(scanner *s, int parent) {
    const char *at = s->at;
    if (starts_plain(s, at))
        return scan_plain(s, parent);
    if (*at == '|' || *at == '>')
        return scan_block_scalar(s, parent);
    if (*at == '"' || *at == '\'')
        return finish_line(s, scan_quoted(s, parent));
    return *at == '{' || *at == '[' ? finish_line(s, scan_flow(s)) : NULL;
}

static bool at_dash(const scanner *s) {
    return s->indent != AT_END && *s->at == '-' && ends_token(s, s->at + 1);
}

static ct_node *scan_map(scanner *s, key first);
static ct_node *scan_seq(scanner *s);

/* Anything that may start a line or follow a dash. `s->indent` is its column. */
static ct_node *scan_block(scanner *s, int parent) {
    bool is_seq = at_dash(s);
    key first = is_seq ? (key){0} : scan_key(s, false);
    if (!is_seq && !first.colon)
        return scan_scalar(s, parent);
    if (++s->depth > CT_MAX_DEPTH)
        return NULL;
    ct_node *node = is_seq ? scan_seq(s) : scan_map(s, first);
    s->depth--;
    return node;
}

/* What follows the colon or dash at `indicator`. */
static inline ct_node *scan_value(scanner *s, const char *indicator, int column) {
    s->at = skip_spaces(indicator + 1);
    if (s->at != s->eol && *s->at != '#') {
        s->indent = (int)(s->at - s->line);
        if (*indicator != ':')
            return scan_block(s, column);
        ct_node *word = scan_word(s, column);
        return word ? word : scan_scalar(s, column);
    }
    next_line(s);
    if (s->indent > column || (s->indent == column && *indicator == ':' && at_dash(s)))
        return scan_block(s, column);
    ct_node *node = ct_tree_node(s->tree, CT_NULL, CT_STYLE_PLAIN, offset(s, indicator + 1));
    ct_node_set_text(node, CT_STR("null"));
    return node;
}

static ct_node *scan_map(scanner *s, key first) {
    ct_tree *tree = s->tree;
    int column = s->indent;
    size_t base = tree->stack.len;
    ct_node *map = ct_tree_node(tree, CT_MAP, CT_STYLE_BLOCK, offset(s, s->at));
    for (key k = first; k.colon; k = scan_key(s, false)) {
        ct_node *node = scan_value(s, k.colon, column);
        if (!node || s->indent > column || !within_limit(s, node) || !set_key(s, node, k))
            return NULL;
        ct_tree_push(tree, node);
        if (s->indent < column)
            return ct_tree_close(tree, map, base);
    }
    return NULL;
}

static ct_node *scan_seq(scanner *s) {
    ct_tree *tree = s->tree;
    int column = s->indent;
    size_t base = tree->stack.len;
    ct_node *seq = ct_tree_node(tree, CT_SEQ, CT_STYLE_BLOCK, offset(s, s->at));
    do {
        const char *dash = s->at;
        ct_node *node = scan_value(s, dash, column);
        if (!node || s->indent > column || !within_limit(s, node))
            return NULL;
        node->entry = offset(s, dash);
        ct_tree_push(tree, node);
    } while (s->indent == column && at_dash(s));
    return ct_tree_close(tree, seq, base);
}

bool ct_scanner_read(ct_tree *tree) {
    ct_str text = tree->text;
    scanner s = {.tree = tree, .base = text.ptr, .next = text.ptr, .end = text.ptr + text.len};
    if (!is_ordinary(&s))
        return false;
    load_line(&s);
    if (ct_str_starts(text, "---")) {
        if (!ends_line(&s, text.ptr + 3))
            return false;
        load_line(&s);
    }
    skip_comments(&s);
    if (s.indent == AT_END)
        return true;
    if (*s.at != '{' && !at_dash(&s) && !scan_key(&s, false).colon)
        return false;
    tree->root = scan_block(&s, AT_END);
    return tree->root && s.indent == AT_END;
}
