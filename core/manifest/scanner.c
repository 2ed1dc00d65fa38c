/* Goes line by line, decodes nothing, and gives up at the first thing that it is not sure of:
 * anchors, tags, `?` keys, `|+`, tabs outside text, and every mistake.
 *
 * Each function that takes a `twin` either builds its value or, if the twin is not NULL, compares
 * the text with that as it goes. It then builds no block collection, and gives NULL where the two
 * differ. */
#include "manifest/readers.h"

#include "manifest/decode.h"
#include "manifest/lines.h"
#include "manifest/typing.h"

#include <limits.h>

#define EVERY_LINE __attribute__((always_inline)) static inline

enum { LONGEST_KEY = 1000 };

/* What ends plain text between brackets, and what the scanner leaves to libyaml there. */
static const char flow_stops[] = ",[]{}:#?\t\r\n";

typedef struct scanner {
    ct_lines l;
    ct_tree *tree;
    const char *base;
    size_t depth;
} scanner;

static uint32_t offset(const scanner *s, const char *at) {
    return (uint32_t)(at - s->base);
}

static void pass_comments(scanner *s) {
    ct_lines *l = &s->l;
    while (l->indent != CT_NO_LINE && (ct_is_line_end(*l->at) || *l->at == '#'))
        ct_lines_pass(l, ct_lines_find(l, l->at, 0, 0));
}

EVERY_LINE void skip_comments(scanner *s) {
    if (s->l.indent != CT_NO_LINE && (unsigned char)*s->l.at <= '#')
        pass_comments(s);
}

/* Moves past the line, of which at most spaces and a comment are left from `rest` on. */
static void next_line(scanner *s, const char *rest) {
    ct_lines_pass(&s->l, ct_lines_find(&s->l, rest, 0, 0));
    skip_comments(s);
}

static const char *skip_spaces(const char *at) {
    while (*at == ' ')
        at++;
    return at;
}

static bool ends_token(const char *at) {
    static const bool ends[256] = {[0] = 1, ['\n'] = 1, ['\r'] = 1, [' '] = 1};
    return ends[(unsigned char)*at];
}

static bool has_tab(const scanner *s, const char *start, const char *end) {
    return s->l.has_tabs && memchr(start, '\t', (size_t)(end - start));
}

static bool ends_line(const char *at) {
    const char *rest = skip_spaces(at);
    return ct_is_line_end(*rest) || (rest > at && *rest == '#');
}

/* Moves on, if nothing but a comment is left of the line. */
static ct_node *finish_line(scanner *s, ct_node *node) {
    if (!node || !ends_line(s->l.at))
        return NULL;
    next_line(s, s->l.at);
    return node;
}

/* What a string will be once it is decoded, as long as it `is_simple`: see ct_lines_find_in_text().
 */
typedef struct measure {
    size_t len, breaks;
    bool is_simple;
} measure;

EVERY_LINE ct_node *encoded(scanner *s, ct_style style, ct_str raw, int indent, measure text) {
    ct_node *node = ct_tree_node(s->tree, CT_STRING, style, offset(s, raw.ptr));
    node->end += (uint32_t)raw.len;
    ct_decode_later(s->tree, node, (size_t)indent);
    if (text.is_simple) {
        node->len = (uint32_t)(text.len + text.breaks);
        node->json_bytes = (uint32_t)(text.len + 2 * text.breaks + 2);
    }
    return node;
}

static bool starts_plain(const char *at) {
    static const bool indicator[256] = {
        ['?'] = 1, [':'] = 1, [','] = 1, ['['] = 1, [']'] = 1, ['{'] = 1, ['}'] = 1,
        ['#'] = 1, ['&'] = 1, ['*'] = 1, ['!'] = 1, ['|'] = 1, ['>'] = 1, ['\''] = 1,
        ['"'] = 1, ['%'] = 1, ['@'] = 1, ['`'] = 1, ['\t'] = 1};
    return *at == '-' ? !ends_token(at + 1) : !indicator[(unsigned char)*at];
}

/* Where plain text stops on this line: at ": ", at the "#" of " #", or at the line's end. */
EVERY_LINE const char *plain_stop(scanner *s, const char *at, bool *is_simple) {
    for (;; at++) {
        at = ct_lines_find_in_text(&s->l, at, ':', '#', is_simple);
        if (ct_is_line_end(*at) || (*at == ':' ? ends_token(at + 1) : at[-1] == ' '))
            return at;
    }
}

EVERY_LINE ct_node *plain_node(scanner *s, ct_str text, bool is_simple) {
    ct_tree *tree = s->tree;
    ct_node *node = ct_tree_node(tree, CT_STRING, CT_STYLE_PLAIN, offset(s, text.ptr));
    node->end += (uint32_t)text.len;
    ct_node_set_text(node, text);
    if (ct_typing_needed(text))
        return ct_typing_set_value(tree, node, ct_typing_resolve(tree->arena, text)) ? node : NULL;
    node->flags = is_simple ? CT_NODE_SIMPLE_TEXT : 0;
    return node;
}

/* A word that ends its line, and that no further line continues: most values are such. Gives an
 * empty one, having read nothing, for any other. */
EVERY_LINE ct_str scan_word(scanner *s, const char *start, int parent) {
    const char *eol = ct_lines_skip_word(&s->l, start);
    if (*eol != '\n' || *start == '-' || eol + 1 == s->l.end)
        return (ct_str){0};
    const char *next = ct_lines_skip_indent(&s->l, eol + 1);
    int indent = (int)(next - (eol + 1));
    if (indent > parent || (unsigned char)*next <= '#')
        return (ct_str){0};
    s->l.line = eol + 1;
    s->l.at = next;
    s->l.indent = indent;
    return ct_str_between(start, eol);
}

static ct_node *scan_plain(scanner *s, int parent) {
    ct_lines *l = &s->l;
    const char *start = l->at;
    const char *last = NULL;
    measure text = {.is_simple = true};
    bool is_one_line = true;
    for (bool goes_on = true; goes_on; is_one_line &= !goes_on) {
        const char *stop = plain_stop(s, l->at, &text.is_simple);
        if (*stop == ':' || has_tab(s, l->at, stop))
            return NULL;
        for (last = stop; last[-1] == ' ';)
            last--;
        text.len += (size_t)(last - l->at);
        ct_lines_pass(l, *stop == '#' ? ct_lines_find(l, stop, 0, 0) : stop);
        size_t blanks = 0;
        for (; ct_lines_at_blank(l); blanks++)
            ct_lines_pass(l, l->at);
        goes_on = l->indent > parent && *stop != '#' && *l->at != '#';
        text.len += goes_on && !blanks;
        text.breaks += goes_on ? blanks : 0;
    }
    skip_comments(s);
    ct_str raw = ct_str_between(start, last);
    if (is_one_line)
        return plain_node(s, raw, text.is_simple);
    return encoded(s, CT_STYLE_PLAIN, raw, 0, text);
}

/* Further lines must be indented more than `parent`. Leaves the place past the closing quote. */
static ct_node *scan_quoted(scanner *s, int parent) {
    ct_lines *l = &s->l;
    const char *start = l->at;
    char quote = *start;
    for (const char *at = start + 1;;) {
        at = ct_lines_find(l, at, quote, quote == '"' ? '\\' : '\'');
        at += *at == '\\' && ct_is_line_end(at[1]);
        if (ct_is_line_end(*at)) {
            ct_lines_pass(l, at);
            if (l->indent <= parent && !ct_lines_at_blank(l))
                return NULL;
            at = l->at;
        } else if (*at == '\\') {
            uint32_t code = 0;
            size_t len = ct_decode_escape(ct_str_between(at, l->end), &code);
            if (!len)
                return NULL;
            at += len;
        } else if (quote == '\'' && at[1] == '\'') {
            at += 2;
        } else {
            l->at = at + 1;
            return encoded(s, quote == '"' ? CT_STYLE_DOUBLE : CT_STYLE_SINGLE,
                           ct_str_between(start, l->at), 0, (measure){0});
        }
    }
}

static ct_node *scan_block_scalar(scanner *s, int parent) {
    ct_lines *l = &s->l;
    const char *start = l->at;
    const char *at = start + 1;
    int indent = 0;
    if (*at >= '1' && *at <= '9')
        indent = parent + (*at++ - '0');
    bool strips = *at == '-';
    if (!ends_line(at + strips))
        return NULL;
    const char *last = *(at += strips) == '\n' ? at : ct_lines_find(l, at, 0, 0);
    measure text = {.is_simple = *start == '|'};
    size_t breaks = 0; /* since the last line of text */
    for (const char *eol = last; ct_lines_pass(l, eol), l->indent != CT_NO_LINE; breaks++) {
        if (ct_is_line_end(*(eol = l->at))) {
            if (l->indent && !indent)
                return NULL;
            if (l->indent <= indent) /* spaces past the indentation are text */
                continue;
        } else if (l->indent < indent || !indent) {
            if (*eol == '\t')
                return NULL;
            if (indent || l->indent <= parent)
                break;
            indent = l->indent;
        }
        last = eol = ct_lines_find_in_text(l, eol, 0, 0, &text.is_simple);
        if (*l->at == '\t' && ct_is_blank(eol[-1]))
            return NULL;
        text.len += (size_t)(eol - l->line - indent);
        text.breaks += breaks;
        breaks = 0;
    }
    text.breaks += text.len && !strips;
    skip_comments(s);
    return encoded(s, *start == '|' ? CT_STYLE_LITERAL : CT_STYLE_FOLDED,
                   ct_str_between(start, last), indent, text);
}

/* The colon after the key at the scanner's place, if that key is no word; NULL if there is none
 * that the scanner knows. */
static const char *find_other_colon(scanner *s, bool in_flow) {
    const char *start = s->l.at;
    if (*start == '"' || *start == '\'') {
        const char *at = ct_lines_find(&s->l, start + 1, *start, '\\');
        return *at == *start && at[1] == ':' && (in_flow || ends_token(at + 2)) ? at + 1 : NULL;
    }
    if (!starts_plain(start))
        return NULL;
    const char *at = plain_stop(s, start, &(bool){false});
    ct_str text = ct_str_between(start, at);
    if (*at != ':' || at[-1] == ' ' || has_tab(s, start, at) || ct_str_is(text, "<<") ||
        ct_str_starts(text, "---") || ct_str_starts(text, "..."))
        return NULL;
    return at;
}

/* The same for any key. `*is_word` says whether it is a word that stands for its own text. */
EVERY_LINE const char *find_colon(scanner *s, bool in_flow, bool *is_word) {
    const char *start = s->l.at;
    const char *at = ct_lines_skip_word(&s->l, start);
    ct_str word = ct_str_between(start, at);
    *is_word = *at == ':' && ends_token(at + 1) && word.len <= LONGEST_KEY &&
               (ct_str_is(word, "type") || !ct_typing_needed(word));
    if (*is_word)
        return at;
    return *at == '\n' ? NULL : find_other_colon(s, in_flow);
}

static bool is_quoted(ct_str key) {
    return key.ptr[0] == '"' || key.ptr[0] == '\'';
}

static bool set_other_key(scanner *s, ct_node *node, ct_str key) {
    ct_tree *tree = s->tree;
    ct_node_set_key(node, is_quoted(key) ? ct_str_slice(key, 1, key.len - 1) : key);
    return key.len <= LONGEST_KEY &&
           (is_quoted(key) ||
            ct_typing_set_key(tree, node, ct_typing_resolve(tree->arena, key), key));
}

/* `key` is all that stands before the colon. */
EVERY_LINE bool set_key(scanner *s, ct_node *node, ct_str key, bool is_word) {
    node->entry = offset(s, key.ptr);
    if (!is_word)
        return set_other_key(s, node, key);
    node->flags |= CT_NODE_SIMPLE_KEY;
    ct_node_set_key(node, key);
    return true;
}

static inline bool within_limit(scanner *s, const ct_node *latest) {
    return s->tree->nodes <= CT_MAX_NODES || ct_tree_fail_too_many(s->tree, latest->start);
}

static ct_node *scan_flow(scanner *s);

/* Moves to the next token between brackets. False if there is none, or it may be a marker. */
static bool skip_flow_space(scanner *s, const char *from) {
    s->l.at = skip_spaces(from);
    if (!ends_line(from))
        return true;
    next_line(s, from);
    return s->l.indent > 0 || (s->l.indent == 0 && *s->l.at != '-' && *s->l.at != '.');
}

static ct_node *scan_flow_value(scanner *s) {
    const char *start = s->l.at;
    if (*start == '[' || *start == '{')
        return scan_flow(s);
    if (*start == '"' || *start == '\'')
        return scan_quoted(s, INT_MAX);
    const char *last = start + strcspn(start, flow_stops);
    if (last == start || !starts_plain(start))
        return NULL;
    for (const char *at = start; (at = ct_portable_find_unusual(at, last)) < last;)
        at = ct_lines_pass_unusual(&s->l, at);
    while (last[-1] == ' ')
        last--;
    s->l.at = last;
    return plain_node(s, ct_str_between(start, last), false);
}

static ct_node *scan_flow_entry(scanner *s) {
    bool is_word = false;
    const char *colon = find_colon(s, true, &is_word);
    if (!colon)
        return NULL;
    ct_str key = ct_str_between(s->l.at, colon);
    if (!is_word && !is_quoted(key) && strcspn(key.ptr, flow_stops) < key.len)
        return NULL;
    ct_node *node = skip_flow_space(s, colon + 1) ? scan_flow_value(s) : NULL;
    return node && set_key(s, node, key, is_word) ? node : NULL;
}

/* Leaves the place past the closing bracket. */
static ct_node *scan_flow(scanner *s) {
    ct_tree *tree = s->tree;
    ct_lines *l = &s->l;
    bool is_map = *l->at == '{';
    char closer = is_map ? '}' : ']';
    size_t base = tree->stack.len;
    ct_node *node = ct_tree_node(tree, is_map ? CT_MAP : CT_SEQ, CT_STYLE_FLOW, offset(s, l->at));
    if (++s->depth > CT_MAX_DEPTH || !skip_flow_space(s, l->at + 1))
        return NULL;
    while (*l->at != closer) {
        ct_node *kid = is_map ? scan_flow_entry(s) : scan_flow_value(s);
        if (!kid || !within_limit(s, kid) || !skip_flow_space(s, l->at))
            return NULL;
        ct_tree_push(tree, kid);
        if (*l->at != closer && (*l->at != ',' || !skip_flow_space(s, l->at + 1)))
            return NULL;
    }
    s->depth--;
    node->end = offset(s, ++l->at);
    return ct_tree_close(tree, node, base);
}

static inline bool is_string(const ct_node *node, ct_str text) {
    return node->type == CT_STRING && !(node->flags & CT_NODE_ENCODED) &&
           ct_str_same((ct_str){node->text, node->len}, text);
}

static ct_node *if_equal(ct_node *node, const ct_node *twin) {
    return !twin || (node && ct_node_equal(node, twin)) ? node : NULL;
}

/* Anything but a block collection. */
static ct_node *scan_scalar(scanner *s, int parent, const ct_node *twin) {
    const char *at = s->l.at;
    if (starts_plain(at))
        return if_equal(scan_plain(s, parent), twin);
    if (*at == '|' || *at == '>')
        return if_equal(scan_block_scalar(s, parent), twin);
    if (*at == '"' || *at == '\'')
        return if_equal(finish_line(s, scan_quoted(s, parent)), twin);
    return *at == '{' || *at == '[' ? if_equal(finish_line(s, scan_flow(s)), twin) : NULL;
}

/* There must be a line. */
static bool at_dash(const scanner *s) {
    return *s->l.at == '-' && ends_token(s->l.at + 1);
}

static ct_node *scan_map(scanner *s, int parent, const ct_node *twin);
static ct_node *scan_seq(scanner *s, const ct_node *twin);

/* Anything that may start a line or follow a dash. The line's `indent` is its column. */
EVERY_LINE ct_node *scan_block(scanner *s, int parent, const ct_node *twin) {
    return at_dash(s) ? scan_seq(s, twin) : scan_map(s, parent, twin);
}

/* What follows the colon of a key, or else the dash, at `indicator`. */
EVERY_LINE ct_node *scan_value(scanner *s, const char *indicator, bool has_key, int column,
                               const ct_node *twin) {
    ct_lines *l = &s->l;
    const char *at = indicator[1] == ' ' ? skip_spaces(indicator + 2) : indicator + 1;
    if (*at == '\n') {
        ct_lines_load(l, at + 1);
        skip_comments(s);
    } else if (ct_is_line_end(*at) || *at == '#') {
        next_line(s, at);
    } else {
        ct_str word = scan_word(s, at, column);
        if (word.len && twin && is_string(twin, word) && !ct_typing_needed(word))
            return ct_node_mutable(twin);
        if (word.len)
            return if_equal(plain_node(s, word, true), twin);
        l->at = at;
        l->indent = (int)(at - l->line);
        return has_key ? scan_scalar(s, column, twin) : scan_block(s, column, twin);
    }
    if (l->indent > column || (l->indent == column && has_key && at_dash(s)))
        return scan_block(s, column, twin);
    ct_node *node = ct_tree_node(s->tree, CT_NULL, CT_STYLE_PLAIN, offset(s, indicator + 1));
    ct_node_set_text(node, CT_STR("null"));
    return if_equal(node, twin);
}

static bool has_other_key(scanner *s, const ct_node *entry, ct_str key) {
    ct_node node = {0};
    return set_other_key(s, &node, key) && ct_str_equal(ct_node_key(&node), ct_node_key(entry));
}

/* The entry of the map `twin` at that index, if it is the only one of that key; or else NULL. */
EVERY_LINE const ct_node *entry_of(scanner *s, const ct_node *twin, size_t index, ct_str key,
                                   bool is_word) {
    if (index == twin->len)
        return NULL;
    const ct_node *entry = twin->kids[index];
    ct_str name = {entry->key, entry->key_len};
    bool has_key = is_word ? ct_str_same(key, name) : has_other_key(s, entry, key);
    return has_key && (twin->flags & CT_NODE_SORTED || ct_node_get(twin, name) == entry) ? entry
                                                                                         : NULL;
}

/* A block map or, if the line has no key, a scalar. */
EVERY_LINE ct_node *scan_entries(scanner *s, int parent, const ct_node *twin) {
    ct_tree *tree = s->tree;
    int column = s->l.indent;
    size_t base = tree->stack.len;
    bool is_word = false;
    const char *colon = find_colon(s, false, &is_word);
    if (!colon)
        return scan_scalar(s, parent, twin);
    if (++s->depth > CT_MAX_DEPTH || (twin && twin->type != CT_MAP))
        return NULL;
    ct_node *map = twin ? NULL : ct_tree_node(tree, CT_MAP, CT_STYLE_BLOCK, offset(s, s->l.at));
    size_t count = 0;
    do {
        ct_str key = ct_str_between(s->l.at, colon);
        if (twin) {
            const ct_node *entry = entry_of(s, twin, count++, key, is_word);
            if (!entry || !scan_value(s, colon, true, column, entry))
                return NULL;
        } else {
            ct_node *node = scan_value(s, colon, true, column, NULL);
            if (!node || !within_limit(s, node) || !set_key(s, node, key, is_word))
                return NULL;
            ct_tree_push(tree, node);
        }
    } while (s->l.indent == column && (colon = find_colon(s, false, &is_word)));
    s->depth--;
    if (s->l.indent >= column || (twin && count < twin->len))
        return NULL;
    return twin ? ct_node_mutable(twin) : ct_tree_close(tree, map, base);
}

/* The compiler makes one loop for building, and one for comparing. */
static ct_node *scan_map(scanner *s, int parent, const ct_node *twin) {
    return twin ? scan_entries(s, parent, twin) : scan_entries(s, parent, NULL);
}

static ct_node *scan_seq(scanner *s, const ct_node *twin) {
    ct_tree *tree = s->tree;
    int column = s->l.indent;
    size_t base = tree->stack.len;
    if (++s->depth > CT_MAX_DEPTH || (twin && twin->type != CT_SEQ))
        return NULL;
    ct_node *seq = twin ? NULL : ct_tree_node(tree, CT_SEQ, CT_STYLE_BLOCK, offset(s, s->l.at));
    size_t count = 0;
    do {
        const char *dash = s->l.at;
        const ct_node *kid = ct_node_at(twin, count++);
        ct_node *node = twin && !kid ? NULL : scan_value(s, dash, false, column, kid);
        if (!node || s->l.indent > column || !within_limit(s, node))
            return NULL;
        if (!twin) {
            node->entry = offset(s, dash);
            ct_tree_push(tree, node);
        }
    } while (s->l.indent == column && at_dash(s));
    s->depth--;
    if (twin)
        return count == twin->len ? ct_node_mutable(twin) : NULL;
    return ct_tree_close(tree, seq, base);
}

static bool scan_document(ct_tree *tree, const ct_node *twin) {
    ct_str text = tree->text;
    scanner s = {.l = ct_lines_of(text), .tree = tree, .base = text.ptr};
    if (ct_str_starts(text, "---")) {
        if (!ends_line(text.ptr + 3))
            return false;
        next_line(&s, text.ptr + 3);
    }
    skip_comments(&s);
    if (s.l.indent == CT_NO_LINE)
        return !twin && !s.l.is_odd;
    if (*s.l.at != '{' && !at_dash(&s) && !find_other_colon(&s, false))
        return false;
    tree->root = scan_block(&s, CT_NO_LINE, twin);
    return tree->root && s.l.indent == CT_NO_LINE && !s.l.is_odd;
}

bool ct_scanner_read(ct_tree *tree) {
    return scan_document(tree, NULL);
}

bool ct_scanner_confirms(ct_arena *arena, ct_str text, const ct_node *root) {
    return root && scan_document(&(ct_tree){.arena = arena, .source = text, .text = text}, root);
}
