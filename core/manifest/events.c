/* Builds the tree from libyaml's events, and refuses what kubectl's parser would. */
#include "manifest/readers.h"

#include "base/bytes.h"
#include "manifest/anchors.h"
#include "manifest/space.h"
#include "manifest/typing.h"

#include <stdlib.h>
#include <yaml.h>

#define BOM "\xef\xbb\xbf"

typedef struct reader {
    ct_tree *tree;
    yaml_parser_t parser;
    yaml_event_t event;
    ct_anchors anchors;
    size_t skipped; /* a BOM */
    size_t fed;
    size_t character, byte; /* libyaml counts characters: the last place that was converted */
    size_t depth, brackets; /* the collections that are open, and those of them with a bracket */
    size_t buried;          /* values within more than CT_BURIED_DEPTH brackets */
} reader;

/* kubectl ends the last line before it parses, which a block scalar there can tell. */
static int feed(void *data, unsigned char *buffer, size_t size, size_t *given) {
    reader *r = data;
    ct_str text = r->tree->text;
    if (r->fed < text.len) {
        *given = text.len - r->fed < size ? text.len - r->fed : size;
        memcpy(buffer, text.ptr + r->fed, *given);
    } else {
        *given = r->fed == text.len && !ct_str_ends(text, "\n");
        buffer[0] = '\n';
    }
    r->fed += *given;
    return 1;
}

static size_t offset_of(reader *r, yaml_mark_t mark) {
    ct_str text = r->tree->text;
    /* Eight characters at a time, while they are ASCII. */
    for (uint64_t word = 0; r->character + 8 <= mark.index && r->byte + 8 <= text.len;) {
        memcpy(&word, text.ptr + r->byte, 8);
        if (word & 0x8080808080808080U)
            break;
        r->character += 8;
        r->byte += 8;
    }
    for (; r->character < mark.index && r->byte < text.len; r->character++)
        do
            r->byte++;
        while (r->byte < text.len && (text.ptr[r->byte] & 0xc0) == 0x80);
    for (; r->character > mark.index; r->character--)
        do
            r->byte--;
        while ((text.ptr[r->byte] & 0xc0) == 0x80);
    return r->byte;
}

static void explain(reader *r) {
    const yaml_parser_t *parser = &r->parser;
    if (parser->error == YAML_MEMORY_ERROR)
        ct_out_of_memory();
    if (parser->error == YAML_READER_ERROR) {
        size_t at = parser->problem_offset + r->skipped;
        bool nul = at < r->tree->text.len && !r->tree->text.ptr[at];
        ct_tree_fail(r->tree, at, "%s%s", parser->problem,
                     nul                                ? " (is this UTF-16 without a BOM?)"
                     : strstr(parser->problem, "UTF-8") ? "; save the file as UTF-8"
                                                        : "");
        return;
    }
    size_t at = offset_of(r, parser->problem_mark);
    ct_str rest = ct_str_from(r->tree->text, CT_MIN(at, r->tree->text.len));
    const char *hint = ct_str_starts(rest, "\t") ? " (a tab; indent with spaces)"
                       : ct_str_starts(rest, "%") && ct_column_of(r->tree->text, at)
                           ? " (a `%`; quote the value, or fill in the placeholder)"
                           : "";
    /* Where the end of the text is the trouble, the start of what was left open says more. */
    if (parser->context && at >= r->tree->text.len)
        at = offset_of(r, parser->context_mark);
    ct_tree_fail(r->tree, at, "%s%s%s%s", parser->problem, parser->context ? " " : "",
                 ct_or_empty(parser->context), hint);
}

static bool advance(reader *r) {
    yaml_event_delete(&r->event);
    if (!yaml_parser_parse(&r->parser, &r->event))
        explain(r);
    return !r->tree->error;
}

static ct_str written(const reader *r, const ct_node *node) {
    return ct_str_slice(r->tree->text, node->start, node->end);
}

/* libyaml has come to take a few things that kubectl's older copy of it reads otherwise. */
static bool kubectl_agrees(reader *r, const ct_node *node, ct_str value) {
    ct_str raw = written(r, node);
    for (size_t i = 0; node->style == CT_STYLE_DOUBLE && i + 1 < raw.len; i++)
        if (raw.ptr[i] == '\\' && raw.ptr[++i] == '/')
            return ct_tree_fail(r->tree, node->start + i - 1,
                                "kubectl knows no escape `\\/` in YAML; write `/`");
    if (node->style != CT_STYLE_PLAIN || !r->brackets || !value.len)
        return true;
    ct_str rest = ct_str_from(r->tree->text, node->end);
    bool glued = rest.len > 1 && rest.ptr[0] == ':' && !ct_is_space(rest.ptr[1]);
    if (glued || value.ptr[0] == ':' || memchr(value.ptr, '?', value.len))
        return ct_tree_fail(
            r->tree, node->start,
            "kubectl misreads `?` or `:` in unquoted text inside brackets; quote it");
    return true;
}

static bool type_scalar(reader *r, const ct_node *node, ct_str value, ct_typed *typed) {
    static const char *const tags[] = {[CT_NULL] = YAML_NULL_TAG,
                                       [CT_BOOL] = YAML_BOOL_TAG,
                                       [CT_NUMBER] = YAML_INT_TAG,
                                       [CT_STRING] = YAML_STR_TAG};
    const char *tag = (const char *)r->event.data.scalar.tag;
    *typed = (ct_typed){.type = CT_STRING, .text = value};
    if (!tag) {
        if (node->style == CT_STYLE_PLAIN)
            *typed = ct_typing_resolve(r->tree->arena, value);
        return true;
    }
    if (!strcmp(tag, "tag:yaml.org,2002:binary") || !strcmp(tag, YAML_TIMESTAMP_TAG))
        return ct_tree_fail(r->tree, node->start, "the tag `!!%s` is not supported",
                            strrchr(tag, ':') + 1);
    bool wants_float = strcmp(tag, YAML_FLOAT_TAG) == 0;
    for (ct_type type = CT_NULL; type < CT_STRING; type++) {
        if (strcmp(tag, tags[type]) != 0 && !(wants_float && type == CT_NUMBER))
            continue;
        *typed = ct_typing_resolve(r->tree->arena, value);
        bool fits = wants_float ? !typed->beyond_int64 : !typed->is_float || typed->beyond_int64;
        if (typed->type != type || !fits)
            return ct_tree_fail(r->tree, node->start, "this value is no `!!%s`",
                                strrchr(tag, ':') + 1);
        if (wants_float && !typed->is_float && !typed->not_finite)
            *typed = ct_typing_float(r->tree->arena, strtod(typed->text.ptr, NULL));
    }
    return true;
}

/* A block scalar ends with its last line of text, as the scanner has it. A line of blanks is text
 * if they reach past the indentation, which the value shows. */
static void trim_block_scalar(const reader *r, ct_node *node, ct_str value) {
    ct_str text = ct_str_slice(r->tree->text, 0, node->end);
    size_t end = node->end;
    while (end > node->start && ct_is_space(text.ptr[end - 1]))
        end--;
    while (ct_str_ends(value, "\n"))
        value.len--;
    size_t lines = value.len && !ct_str_trim(value).len;
    for (; value.len && ct_is_space(value.ptr[value.len - 1]); value.len--)
        lines += value.ptr[value.len - 1] == '\n';
    while (lines--)
        end = ct_line_next(text, end);
    end = ct_str_skip(text, end, ct_is_blank);
    node->end = (uint32_t)end;
}

static ct_node *read_scalar(reader *r, ct_typed *typed) {
    static const ct_style styles[] = {[YAML_SINGLE_QUOTED_SCALAR_STYLE] = CT_STYLE_SINGLE,
                                      [YAML_DOUBLE_QUOTED_SCALAR_STYLE] = CT_STYLE_DOUBLE,
                                      [YAML_LITERAL_SCALAR_STYLE] = CT_STYLE_LITERAL,
                                      [YAML_FOLDED_SCALAR_STYLE] = CT_STYLE_FOLDED};
    const yaml_event_t *event = &r->event;
    ct_node *node = ct_tree_node(r->tree, CT_STRING, styles[event->data.scalar.style],
                                 offset_of(r, event->start_mark));
    node->end = (uint32_t)offset_of(r, event->end_mark);
    ct_str value = {(const char *)event->data.scalar.value, event->data.scalar.length};
    if (ct_node_is_block_scalar(node))
        trim_block_scalar(r, node, value);
    ct_str raw = written(r, node);
    value.ptr = ct_str_equal(value, raw) ? raw.ptr : ct_arena_copy(r->tree->arena, value);
    if (!kubectl_agrees(r, node, value) || !type_scalar(r, node, value, typed))
        return NULL;
    node->type = (uint8_t)typed->type;
    ct_node_set_text(node, typed->text);
    ct_anchors_close(ct_anchors_open(&r->anchors, (const char *)event->data.scalar.anchor, node));
    return node;
}

static ct_node *read_value(reader *r);

static ct_node *read_entry(reader *r, const ct_node *map) {
    ct_tree *tree = r->tree;
    ct_typed typed = {0};
    bool is_scalar = r->event.type == YAML_SCALAR_EVENT;
    const char *tag = is_scalar ? (const char *)r->event.data.scalar.tag : NULL;
    bool may_merge = is_scalar && (r->event.data.scalar.plain_implicit ||
                                   (tag && strcmp(tag, "tag:yaml.org,2002:merge") == 0));
    bool untagged = is_scalar && !tag;
    const ct_node *key = is_scalar ? read_scalar(r, &typed) : read_value(r);
    if (!key)
        return NULL;
    if (key->type >= CT_SEQ)
        return ct_tree_fail(tree, key->start, "a key may not be a list or a map");
    tree->nodes--; /* a key is no value */
    r->anchors.keys++;
    if (!is_scalar && key->type == CT_NUMBER)
        return ct_tree_fail(tree, key->start, "an alias of a number is not supported as a key");
    if (!is_scalar)
        typed = (ct_typed){.type = (ct_type)key->type, .text = ct_node_text(key)};
    ct_node *node = advance(r) ? read_value(r) : NULL;
    if (!node)
        return NULL;
    /* For a key without a colon, libyaml puts the missing value at whatever comes next. */
    if (node->start == node->end && ct_next_token(tree->text, key->end) >= node->start)
        node->start = node->end = key->end;
    size_t before = key->start;
    while (before > map->start && ct_is_blank(tree->text.ptr[before - 1]))
        before--;
    bool explicit = before > map->start && tree->text.ptr[before - 1] == '?';
    node->entry = explicit ? (uint32_t)before - 1 : key->start;
    if (may_merge && ct_str_is(typed.text, "<<"))
        node->flags |= CT_NODE_MERGE;
    ct_str as_written = untagged && typed.type != CT_STRING ? written(r, key) : typed.text;
    return ct_typing_set_key(tree, node, typed, as_written) ? node : NULL;
}

/* Counts the value that the current event starts, if it is deep in brackets. */
static bool count_buried(reader *r) {
    if (r->brackets <= CT_BURIED_DEPTH || ++r->buried <= CT_MAX_BURIED_NODES)
        return true;
    return ct_tree_fail(r->tree, offset_of(r, r->event.start_mark),
                        "more than the limit of %d values are nested in over %d brackets",
                        CT_MAX_BURIED_NODES, CT_BURIED_DEPTH);
}

static ct_node *read_collection(reader *r, ct_type type, bool flow, const yaml_char_t *name) {
    ct_tree *tree = r->tree;
    ct_node *node = ct_tree_node(tree, type, flow ? CT_STYLE_FLOW : CT_STYLE_BLOCK,
                                 offset_of(r, r->event.start_mark));
    /* The event ends at the first dash, or just past it if the list is not indented. */
    size_t after = offset_of(r, r->event.end_mark);
    after -= after > node->start && tree->text.ptr[after - 1] == '-';
    ct_anchor *anchor = ct_anchors_open(&r->anchors, (const char *)name, node);
    size_t base = tree->stack.len;
    /* `[a: b]` holds a map without braces. */
    bool bracketed = flow && after > node->start && strchr("[{", tree->text.ptr[after - 1]);
    r->brackets += bracketed;
    if (!ct_tree_within_limits(tree, ++r->depth, node->start))
        return NULL;
    yaml_event_type_t last = type == CT_MAP ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT;
    while (advance(r) && r->event.type != last && count_buried(r)) {
        ct_node *kid = type == CT_MAP ? read_entry(r, node) : read_value(r);
        if (!kid || !ct_tree_within_limits(tree, r->depth, kid->start))
            return NULL;
        if (type == CT_SEQ && !flow)
            kid->entry = (uint32_t)ct_next_token(tree->text, after);
        after = kid->end;
        ct_tree_push(tree, kid);
    }
    r->brackets -= bracketed;
    r->depth--;
    if (tree->error)
        return NULL;
    /* The end event of a map without braces has no width. */
    bool closed = r->event.end_mark.index > r->event.start_mark.index;
    node->end = (uint32_t)(flow && closed ? offset_of(r, r->event.end_mark) : after);
    ct_anchors_close(anchor);
    return ct_tree_close(tree, node, base);
}

static ct_node *read_value(reader *r) {
    const yaml_event_t *event = &r->event;
    if (event->type == YAML_MAPPING_START_EVENT)
        return read_collection(r, CT_MAP,
                               event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE,
                               event->data.mapping_start.anchor);
    if (event->type == YAML_SEQUENCE_START_EVENT)
        return read_collection(r, CT_SEQ,
                               event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE,
                               event->data.sequence_start.anchor);
    if (event->type == YAML_ALIAS_EVENT) {
        size_t start = offset_of(r, event->start_mark);
        return ct_anchors_expand(&r->anchors, (const char *)event->data.alias.anchor, start,
                                 offset_of(r, event->end_mark), r->depth);
    }
    ct_typed typed = {0};
    ct_node *node = read_scalar(r, &typed);
    return node && ct_typing_set_value(r->tree, node, typed) ? node : NULL;
}

/* kubectl reads one document between two separators, and says nothing of the rest. */
static void note_ignored_text(reader *r) {
    ct_str text = r->tree->text;
    size_t at = ct_next_token(text, offset_of(r, r->event.end_mark));
    if (at < text.len)
        ct_tree_quirk(r->tree, CT_QUIRK_IGNORED_TEXT, NULL, at, ct_str_from(text, at));
}

/* libyaml would pass over a BOM that starts a line, and count CR CR LF as two line breaks. */
static bool lines_agree(ct_tree *tree) {
    ct_str text = tree->text;
    const char *end = text.ptr + text.len;
    for (const char *at = text.ptr; (at = ct_bytes_find_either(at, end, '\r', BOM[0])) < end;
         at++) {
        size_t offset = (size_t)(at - text.ptr);
        if (ct_str_starts(ct_str_between(at, end), "\r\r\n"))
            return ct_tree_fail(tree, offset, "this line ends in two carriage returns");
        if (!ct_str_starts(ct_str_between(at, end), BOM))
            continue;
        if (ct_follows_break(text, offset) || (offset == 3 && ct_str_starts(text, BOM)))
            return ct_tree_fail(tree, offset,
                                "kubectl takes this byte order mark for text; remove it");
    }
    return true;
}

static bool read_root(reader *r) {
    r->tree->root = read_value(r);
    return r->tree->root != NULL;
}

/* Builds nothing. Gives up, with no verdict, where libyaml gets slow or a key is no scalar. */
static bool count_value(reader *r) {
    const yaml_event_t *event = &r->event;
    if (++r->tree->nodes > CT_MAX_NODES)
        return ct_tree_fail_too_many(r->tree, offset_of(r, event->start_mark));
    bool is_map = event->type == YAML_MAPPING_START_EVENT;
    if (!is_map && event->type != YAML_SEQUENCE_START_EVENT)
        return true;
    if (++r->depth > CT_BURIED_DEPTH)
        return false;
    yaml_event_type_t last = is_map ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT;
    while (advance(r) && event->type != last) {
        if (is_map && (event->type != YAML_SCALAR_EVENT || !advance(r)))
            return false;
        if (!count_value(r))
            return false;
    }
    r->depth--;
    return !r->tree->error;
}

static size_t bom_length(ct_str text) {
    return ct_str_starts(text, BOM) ? 3 : 0;
}

/* Calls `take_root` at the first event of the first document's root, if there is one. */
static void parse(ct_tree *tree, bool (*take_root)(reader *)) {
    size_t bom = bom_length(tree->text);
    reader r = {.tree = tree, .anchors = {.tree = tree}, .skipped = bom, .fed = bom, .byte = bom};
    if (!yaml_parser_initialize(&r.parser))
        ct_out_of_memory();
    yaml_parser_set_input(&r.parser, feed, &r);
    yaml_parser_set_encoding(&r.parser, YAML_UTF8_ENCODING);
    while (r.event.type != YAML_STREAM_END_EVENT && advance(&r)) {
        if (r.event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        if (advance(&r) && take_root(&r) && advance(&r))
            note_ignored_text(&r);
        break;
    }
    yaml_event_delete(&r.event);
    yaml_parser_delete(&r.parser);
}

void ct_events_count(ct_tree *tree) {
    parse(tree, count_value);
}

bool ct_events_read(ct_tree *tree) {
    if (!lines_agree(tree))
        return false;
    size_t first = ct_next_token(tree->text, bom_length(tree->text));
    if (first < tree->text.len && tree->text.ptr[first] == '%')
        return ct_tree_fail(tree, first, "kubectl cannot read a `%%` directive; remove it");
    parse(tree, read_root);
    if (ct_node_type(tree->root) == CT_NULL)
        tree->root = NULL;
    return !tree->error;
}
