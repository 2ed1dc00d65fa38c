/* Writes a new value in the place of an old one, in the old one's style where it can. */
#include "rewrite/splice.h"

#include "manifest/emit.h"
#include "manifest/typing.h"

ct_str ct_splice_newline(ct_str text) {
    return ct_str_ends(ct_str_slice(text, 0, ct_line_next(text, 0)), "\r\n") ? CT_STR("\r\n")
                                                                             : CT_STR("\n");
}

static bool reads_as_string(const ct_tree *tree, ct_str plain) {
    return ct_typing_resolve(tree->arena, plain).type == CT_STRING;
}

/* A beginning of the old text can be had by cutting off the rest. */
static bool can_truncate(const ct_tree *tree, const ct_node *node, const ct_node *value) {
    ct_str old = ct_node_string(node);
    ct_str text = ct_node_string(value);
    ct_str raw = ct_str_slice(tree->source, node->start, node->end);
    if (!text.len || text.len >= old.len || memcmp(old.ptr, text.ptr, text.len) != 0 ||
        ct_is_space(text.ptr[text.len - 1]) || raw.ptr[0] == '&' || raw.ptr[0] == '!')
        return false;
    if (node->style == CT_STYLE_PLAIN)
        return !ct_str_ends(text, ":") && reads_as_string(tree, text);
    return node->style != CT_STYLE_DOUBLE || !ct_str_has(raw, "\\");
}

/* Styles differ only in their space and in `''`, so the other bytes can be counted off. */
static void truncate_text(ct_cuts *cuts, const ct_tree *tree, const ct_node *node, ct_str text) {
    ct_str source = tree->source;
    size_t quote = node->style == CT_STYLE_SINGLE || node->style == CT_STYLE_DOUBLE;
    size_t at = node->start + quote;
    if (ct_node_is_block_scalar(node)) {
        size_t chomp = at + 1 + ct_is_digit(source.ptr[at + 1]);
        if (source.ptr[chomp] != '-')
            ct_cuts_add(cuts, tree->arena, chomp, chomp + (source.ptr[chomp] == '+'), CT_STR("-"));
        at = ct_line_next(source, at);
    }
    for (size_t i = 0; i < text.len; i++) {
        if (ct_is_space(text.ptr[i]))
            continue;
        while (at < node->end && ct_is_space(source.ptr[at]))
            at++;
        at += node->style == CT_STYLE_SINGLE && text.ptr[i] == '\'' ? 2 : 1;
    }
    ct_cuts_add(cuts, tree->arena, at, node->end - quote, CT_STR(""));
}

static void add_word(ct_buf *out, const ct_tree *tree, ct_str text) {
    bool plain = text.len && ct_is_word(text.ptr[0]) && reads_as_string(tree, text);
    for (size_t i = 0; i < text.len; i++)
        plain &= ct_is_word(text.ptr[i]) || text.ptr[i] == '-';
    if (plain)
        ct_buf_add(out, text);
    else
        ct_json_add_string(out, text, CT_JSON_PORTABLE);
}

typedef struct block_writer {
    ct_buf out;
    const ct_tree *tree;
    ct_str newline;
    size_t step; /* the columns by which a map is indented under its key */
} block_writer;

static void start_line(block_writer *w, size_t column) {
    ct_buf_add(&w->out, w->newline);
    ct_buf_repeat(&w->out, " ", column);
}

static void add_block(block_writer *w, const ct_node *value, size_t column);

/* A list stands in its key's column, as generators write it. */
static void add_entry(block_writer *w, const ct_node *entry, size_t column) {
    add_word(&w->out, w->tree, ct_node_key(entry));
    ct_buf_putc(&w->out, ':');
    column += entry->type == CT_MAP ? w->step : 0;
    if (ct_node_count(entry))
        start_line(w, column);
    else
        ct_buf_putc(&w->out, ' ');
    add_block(w, entry, column);
}

/* Writes the value as block YAML. The output is at `column` already. */
static void add_block(block_writer *w, const ct_node *value, size_t column) {
    if (value->type == CT_STRING)
        add_word(&w->out, w->tree, ct_node_text(value));
    else if (!ct_node_count(value))
        ct_json_add(&w->out, value, CT_JSON_PORTABLE);
    for (size_t i = 0; i < ct_node_count(value); i++) {
        if (i)
            start_line(w, column);
        if (value->type == CT_MAP) {
            add_entry(w, value->kids[i], column);
            continue;
        }
        ct_buf_puts(&w->out, "- ");
        add_block(w, value->kids[i], column + 2);
    }
}

static void replace_block_map(ct_cuts *cuts, const ct_tree *tree, const ct_node *node,
                              const ct_node *value) {
    ct_str source = tree->source;
    size_t start = ct_node_written(node).entries[0]->entry;
    size_t column = start - ct_line_start(source, start);
    size_t key_column = node->entry - ct_line_start(source, node->entry);
    block_writer w = {.tree = tree,
                      .newline = ct_splice_newline(source),
                      .step = column > key_column ? column - key_column : 2};
    add_block(&w, value, column);
    size_t end = node->end; /* a comment there spoke of what is gone */
    while (end < source.len && source.ptr[end] != '\n' && source.ptr[end] != '\r')
        end++;
    ct_cuts_add(cuts, tree->arena, start, end, ct_buf_finish(&w.out, tree->arena));
}

void ct_splice_value(ct_cuts *cuts, const ct_tree *tree, const ct_node *node,
                     const ct_node *value) {
    if (can_truncate(tree, node, value)) {
        truncate_text(cuts, tree, node, ct_node_text(value));
        return;
    }
    bool block = node->style == CT_STYLE_BLOCK;
    if (block && node->type == CT_MAP && value->type == CT_MAP && value->len) {
        replace_block_map(cuts, tree, node, value);
        return;
    }
    ct_buf out = {0};
    /* An absent value needs a space after its colon; a list may stand in its key's column. */
    ct_buf_puts(&out, node->start == node->end || (block && node->type == CT_SEQ) ? " " : "");
    ct_json_add(&out, value, CT_JSON_PORTABLE);
    ct_cuts_add(cuts, tree->arena, node->start, node->end, ct_buf_finish(&out, tree->arena));
}

void ct_splice_addition(ct_cuts *cuts, const ct_tree *tree, const ct_node *node,
                        const ct_node *entry) {
    ct_str source = tree->source;
    size_t line = node->entry;
    while (line && ct_is_blank(source.ptr[line - 1]))
        line--;
    ct_str none = CT_STR("");
    ct_str newline = line && source.ptr[line - 1] == '\n' ? ct_splice_newline(source) : none;
    ct_str indent = ct_str_slice(source, line, node->entry);
    ct_str quote = source.ptr[node->entry] == '"' ? CT_STR("\"") : none;
    ct_str space = source.ptr[node->start - 1] == ':' ? none : CT_STR(" ");
    bool is_flow = node->parent->style == CT_STYLE_FLOW;
    size_t at = is_flow ? node->end : ct_line_next(source, node->end);
    bool starts_line = !is_flow && source.ptr[at - 1] == '\n';
    const ct_str pieces[] = {is_flow ? CT_STR(",") : none,
                             starts_line ? none : newline,
                             is_flow && !newline.len ? space : indent,
                             quote,
                             ct_node_key(entry),
                             quote,
                             CT_STR(":"),
                             space,
                             ct_node_text(entry),
                             starts_line ? newline : none};
    ct_cuts_add(cuts, tree->arena, at, at, ct_str_join(tree->arena, pieces, CT_LENGTH(pieces)));
}
