/* Removes entries and items, and writes out the aliases that an edit would change the sense of. */
#include "rewrite/splice.h"

#include "base/bytes.h"
#include "manifest/emit.h"
#include "manifest/space.h"

typedef struct splicer {
    const ct_marks *marks;
    ct_str text;
    ct_cuts cuts;
} splicer;

static void put(splicer *s, size_t start, size_t end, ct_str text) {
    ct_cuts_add(&s->cuts, s->marks->tree->arena, start, end, text);
}

static void cut(splicer *s, size_t start, size_t end) {
    put(s, start, end, CT_STR(""));
}

static size_t back_over_spaces(ct_str text, size_t at) {
    return (size_t)(ct_bytes_skip_spaces_back(text.ptr, text.ptr + at) - text.ptr);
}

static bool has_comment(const splicer *s, size_t start, size_t end) {
    return start < end && memchr(s->text.ptr + start, '#', end - start);
}

static size_t before_break(ct_str text, size_t at) {
    at -= at && text.ptr[at - 1] == '\n';
    return at - (at && text.ptr[at - 1] == '\r');
}

static void splice_marked(splicer *s, const ct_node *node);

static inline void splice_node(splicer *s, const ct_node *node) {
    if ((node->mark != CT_MARK_NONE || s->marks->everywhere) && node->style != CT_STYLE_ALIAS)
        splice_marked(s, node);
}

const ct_node *ct_splice_trailing_block_scalar(const ct_node *node) {
    if (node->style != CT_STYLE_BLOCK || node->mark >= CT_MARK_REPLACED)
        return ct_node_is_block_scalar(node) ? node : NULL;
    ct_written written = ct_node_written(node);
    for (size_t i = written.count; i-- > 0;)
        if (!ct_is_removed(written.entries[i]))
            return ct_splice_trailing_block_scalar(written.entries[i]);
    return NULL;
}

bool ct_splice_keeps_blank_lines(ct_str text, const ct_node *scalar) {
    ct_str header = ct_str_slice(text, scalar->start, ct_line_next(text, scalar->start));
    return ct_str_has(ct_str_cut(&header, '#'), "+");
}

/* The lines after a removed entry that would become part of the block scalar `above` it, or that
 * were only allowed inside the removed one, go as well. Gives where they end. */
static size_t end_of_debris(const splicer *s, size_t at, size_t column, const ct_node *above) {
    ct_str text = s->text;
    for (size_t line = at;;) {
        size_t first =
            (size_t)(ct_bytes_skip_spaces(text.ptr + line, text.ptr + text.len) - text.ptr);
        bool tabs = false;
        for (; first < text.len && ct_is_blank(text.ptr[first]); first++)
            tabs |= text.ptr[first] == '\t';
        bool blank = first == text.len || text.ptr[first] == '\n' || text.ptr[first] == '\r';
        bool deep = first - line > column;
        if (line == text.len || !(blank || (above && deep && text.ptr[first] == '#')))
            return at;
        line = ct_line_next(text, first);
        if (tabs || (above && (deep || ct_splice_keeps_blank_lines(text, above))))
            at = line;
    }
}

/* A file that ended without a line break still does, unless a block scalar could tell. */
static void drop_final_break(splicer *s) {
    ct_cut *last = &s->cuts.at[s->cuts.len - 1];
    size_t start = before_break(s->text, last->start);
    if (!last->text.len && (s->cuts.len == 1 || last[-1].end <= start))
        last->start = (uint32_t)start;
}

/* `above` is the entry before it that stays, if any. */
static void remove_lines(splicer *s, const ct_node *entry, size_t line, const ct_node *above) {
    const ct_node *scalar = above ? ct_splice_trailing_block_scalar(above) : NULL;
    if (scalar) {
        size_t from = ct_line_next(s->text, above->end);
        if (s->cuts.len && s->cuts.at[s->cuts.len - 1].end > from)
            from = s->cuts.at[s->cuts.len - 1].end;
        scalar = has_comment(s, from, line) ? NULL : scalar;
    }
    size_t end = end_of_debris(s, ct_line_next(s->text, entry->end), entry->entry - line, scalar);
    cut(s, line, end);
    if (end == s->text.len && !ct_str_ends(s->text, "\n") && !scalar)
        drop_final_break(s);
}

/* `- description: x`: the next key moves up to the dash, unless something stands between.
 * Gives whether it does. */
static bool remove_after_dash(splicer *s, const ct_node *entry, const ct_node *next,
                              size_t dash_end) {
    size_t next_line = ct_line_next(s->text, entry->end);
    bool moves_up = next && next_line <= next->entry &&
                    !ct_str_trim(ct_str_slice(s->text, next_line, next->entry)).len;
    if (moves_up) {
        cut(s, entry->entry, next->entry);
        return true;
    }
    ct_cut *last = s->cuts.len ? &s->cuts.at[s->cuts.len - 1] : NULL;
    if (last && last->start >= dash_end && !last->text.len)
        last->start = (uint32_t)dash_end;
    cut(s, last && last->end == entry->entry ? entry->entry : dash_end,
        before_break(s->text, next_line));
    return false;
}

/* An emptied block must say `{}` or `[]`, or it is null. Gives how many entries that took. */
static size_t write_empty(splicer *s, const ct_node *node, const ct_node *first) {
    ct_str empty = node->type == CT_MAP ? CT_STR("  {}") : CT_STR("  []");
    size_t at = first->entry;
    while (at > node->entry && ct_is_space(s->text.ptr[at - 1]))
        at--;
    ct_str key = ct_str_slice(s->text, node->entry, at);
    if (ct_str_ends(key, ":") && !ct_str_has(key, "#") && !ct_str_has(key, "\n")) {
        put(s, at, at, ct_str_slice(empty, 1, 4));
        return 0;
    }
    /* A list may stand in its key's column, and `[]` may not. */
    put(s, first->entry, first->end,
        ct_str_slice(empty, node->type == CT_SEQ && node->key ? 0 : 2, 4));
    return 1;
}

static void splice_block(splicer *s, const ct_node *node, ct_written written, bool emptied) {
    size_t i = emptied ? write_empty(s, node, written.entries[0]) : 0;
    const ct_node *above = NULL;
    size_t dash_end = 0;
    bool after_dash = false;
    for (; i < written.count; i++) {
        const ct_node *entry = written.entries[i];
        if (!ct_is_removed(entry)) {
            splice_node(s, entry);
            above = entry;
            after_dash = false;
            continue;
        }
        size_t line = back_over_spaces(s->text, entry->entry);
        if (!after_dash && line && s->text.ptr[line - 1] != '\n') {
            after_dash = true;
            dash_end = line;
        }
        if (after_dash)
            after_dash = remove_after_dash(
                s, entry, i + 1 < written.count ? written.entries[i + 1] : NULL, dash_end);
        else
            remove_lines(s, entry, line, above);
    }
}

/* Past the comma that follows `at`, if one does. */
static size_t past_comma(ct_str text, size_t at) {
    size_t next = ct_next_token(text, at);
    return next < text.len && text.ptr[next] == ',' ? next + 1 : at;
}

/* Takes whole lines where both entries start theirs, as in indented JSON. */
static void cut_up_to(splicer *s, size_t entry, size_t next) {
    size_t line = back_over_spaces(s->text, entry);
    size_t next_line = back_over_spaces(s->text, next);
    if (line && s->text.ptr[line - 1] == '\n' && s->text.ptr[next_line - 1] == '\n')
        cut(s, line, next_line);
    else
        cut(s, entry, next);
}

static void splice_flow(splicer *s, ct_written written) {
    ct_node **entries = written.entries;
    size_t staying = written.count;
    while (ct_is_removed(entries[staying - 1]))
        staying--;
    for (size_t i = 0; i < staying; i++) {
        if (!ct_is_removed(entries[i]))
            splice_node(s, entries[i]);
        else if (has_comment(s, entries[i]->end, entries[i + 1]->entry))
            cut(s, entries[i]->entry, past_comma(s->text, entries[i]->end));
        else
            cut_up_to(s, entries[i]->entry, entries[i + 1]->entry);
    }
    if (staying == written.count)
        return;
    /* At the end, the comma before goes too. Where a comment is in the way this is YAML, which
     * allows that comma to stay. */
    size_t end = entries[written.count - 1]->end;
    if (has_comment(s, entries[staying - 1]->end, entries[staying]->entry))
        cut(s, entries[staying]->entry, past_comma(s->text, end));
    else
        cut(s, entries[staying - 1]->end, end);
}

static void splice_marked(splicer *s, const ct_node *node) {
    const ct_node *addition = ct_marks_addition(s->marks, node);
    if (addition) {
        ct_splice_addition(&s->cuts, s->marks->tree, node, addition);
        return;
    }
    const ct_node *replacement = ct_marks_replacement(s->marks, node);
    if (replacement) {
        ct_splice_value(&s->cuts, s->marks->tree, node, replacement);
        return;
    }
    ct_written written = node->type >= CT_SEQ ? ct_node_written(node) : (ct_written){0};
    if (!written.count)
        return;
    bool emptied = true;
    for (size_t i = 0; emptied && i < written.count; i++)
        emptied = ct_is_removed(written.entries[i]);
    if (node->style == CT_STYLE_BLOCK)
        splice_block(s, node, written, emptied);
    else if (emptied)
        put(s, node->start, node->end, node->type == CT_MAP ? CT_STR("{}") : CT_STR("[]"));
    else
        splice_flow(s, written);
}

static bool is_cut(ct_cuts cuts, size_t offset) {
    size_t index = ct_cuts_after(cuts, offset);
    return index < cuts.len && cuts.at[index].start <= offset;
}

static int compare_cuts(const void *a, const void *b) {
    const ct_cut *x = a;
    const ct_cut *y = b;
    return x->start != y->start ? CT_ORDER(x->start, y->start) : CT_ORDER(x->end, y->end);
}

static size_t first_alias_from(const ct_tree *tree, size_t offset) {
    size_t low = 0;
    for (size_t high = tree->aliases.len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (tree->aliases.at[middle].node->start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* An alias stays if its anchor does and will still mean the right thing. */
static void write_out_aliases(splicer *s, const ct_node *top) {
    const ct_tree *tree = s->marks->tree;
    ct_cuts made = s->cuts;
    for (size_t i = first_alias_from(tree, top->start);
         i < tree->aliases.len && tree->aliases.at[i].node->end <= top->end; i++) {
        const ct_node *alias = tree->aliases.at[i].node;
        const ct_node *origin = tree->aliases.at[i].origin;
        if (is_cut(made, alias->start))
            continue;
        const ct_node *wanted = ct_marks_intended(s->marks, alias);
        if (is_cut(made, origin->start) ||
            !ct_node_equal(wanted, ct_marks_intended(s->marks, origin)))
            CT_PUSH(tree->arena, s->cuts,
                    (ct_cut){alias->start, alias->end, ct_json_text(tree->arena, wanted)});
    }
    if (s->cuts.len > made.len)
        CT_SORT(s->cuts, compare_cuts);
}

ct_cuts ct_splice(const ct_marks *marks, const ct_node *top) {
    splicer s = {.marks = marks, .text = marks->tree->source};
    splice_node(&s, top);
    write_out_aliases(&s, top);
    return s.cuts;
}
