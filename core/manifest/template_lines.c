#include "manifest/template_lines.h"

#include "manifest/template.h"

static const ct_sequel NOTHING = {
    .rest_level = -1, .rest_blanks = -1, .next_level = -1, .blank_line = -1};

static ct_sequel either(ct_sequel a, ct_sequel b) {
    return (ct_sequel){CT_MAX(a.rest_level, b.rest_level), CT_MAX(a.rest_blanks, b.rest_blanks),
                       CT_MAX(a.next_level, b.next_level), CT_MAX(a.blank_line, b.blank_line),
                       a.has_action || b.has_action,       a.ends_document || b.ends_document};
}

/* `sequel` with blanks before it. */
static ct_sequel indented(ct_sequel sequel, size_t blanks) {
    int width = (int)CT_MIN(blanks, CT_MAX_DOCUMENT_BYTES);
    if (sequel.rest_level >= 0)
        sequel.rest_level = CT_MIN(sequel.rest_level + 2 * width, CT_ANY_LEVEL);
    if (sequel.rest_blanks >= 0)
        sequel.rest_blanks = CT_MIN(sequel.rest_blanks + width, CT_ANY_LEVEL);
    return sequel;
}

/* `sequel` with a line break before it. */
static ct_sequel on_next_line(ct_sequel sequel) {
    sequel.next_level = CT_MAX(sequel.next_level, sequel.rest_level);
    sequel.blank_line = CT_MAX(sequel.blank_line, sequel.rest_blanks);
    sequel.rest_level = -1;
    sequel.rest_blanks = 0;
    return sequel;
}

static ct_sequel document_end(const ct_tree *tree) {
    ct_sequel sequel = NOTHING;
    sequel.ends_document = true;
    /* The source goes on with the separator, if there is one. */
    sequel.rest_level = tree->source.ptr[tree->source.len] == '-' ? 0 : -1;
    return sequel;
}

static bool is_dash(ct_str text, size_t at) {
    return text.ptr[at] == '-' && (at + 1 == text.len || ct_is_space(text.ptr[at + 1]));
}

/* The line of `text` that starts at `*at`, which moves to the next line, or past the end if
 * nothing further matters. `then` follows the text. */
static ct_sequel read_line(ct_str text, size_t *at, ct_sequel then) {
    size_t start = *at;
    size_t first = start;
    while (first < text.len && ct_is_space(text.ptr[first]) && text.ptr[first] != '\n')
        first++;
    *at = text.len + 1;
    if (first == text.len)
        return indented(then, first - start);
    size_t width = first - start - (first > start && text.ptr[first - 1] == '\r');
    ct_sequel line = NOTHING;
    if (text.ptr[first] != '\n' && text.ptr[first] != '#') {
        line.rest_level = ct_line_level(width, is_dash(text, first));
        return line;
    }
    line.rest_blanks = memchr(text.ptr + start, '\t', width) ? CT_ANY_LEVEL : (int)width;
    if (text.ptr[first] == '#' && !start) /* it may be put at the end of another line */
        line.rest_level = ct_line_level(width, false);
    const char *end = memchr(text.ptr + first, '\n', text.len - first);
    if (!end) {
        then.rest_level = then.rest_blanks = -1; /* the comment takes the rest of the line */
        return either(line, then);
    }
    *at = (size_t)(end - text.ptr) + 1;
    return line;
}

/* What is rendered from `start` on. `next` is the index of the first action after it. */
static ct_sequel sequel_from(const ct_tree *tree, size_t start, size_t next) {
    const ct_action *action = ct_template_action_before(tree, next, SIZE_MAX);
    size_t end = action ? action->trimmed_start : tree->source.len;
    ct_sequel then = action ? action->sequel : document_end(tree);
    ct_str text = ct_str_slice(tree->source, start, end > start ? end : start);
    size_t at = 0;
    ct_sequel sequel = read_line(text, &at, then);
    while (at <= text.len) {
        ct_sequel line = on_next_line(read_line(text, &at, then));
        line.rest_blanks = -1;
        sequel = either(sequel, line);
    }
    return sequel;
}

ct_sequel ct_template_sequel(const ct_tree *tree, size_t offset) {
    size_t end = ct_line_next(tree->source, offset);
    end -= end && tree->source.ptr[end - 1] == '\n';
    return sequel_from(tree, end, ct_template_action_after(tree, end));
}

static ct_sequel sequel_after(const ct_tree *tree, size_t index) {
    return sequel_from(tree, ct_template_trimmed_end(tree->source, &tree->actions.at[index]),
                       index + 1);
}

/* The sequel of an action that prints something, or nothing, before `after`. */
static ct_sequel printed(const ct_tree *tree, const ct_action *action, ct_sequel after) {
    ct_sequel output = NOTHING;
    output.rest_level = ct_line_level(0, true);
    output = either(output, after);
    if (action->indent < 0 && action->own_line)
        output.next_level = CT_ANY_LEVEL;
    if (action->indent < 0)
        return output;
    output = indented(output, (size_t)action->indent);
    return ct_str_has(ct_action_text(tree, action), "nindent") ? on_next_line(output) : output;
}

/* An `if`, `with` or `range`, seen from its end. */
typedef struct conditional {
    ct_sequel after_end;
    ct_sequel if_skipped; /* what a later branch, or none, may render */
} conditional;

/* Goes from the last action to the first. The end of a loop takes the sequel of the loop's start
 * from an earlier call. */
static void trace_sequels(ct_tree *tree) {
    ct_sequel end = document_end(tree);
    end.rest_level = -1;
    CT_VEC(conditional) open = {0};
    for (size_t i = tree->actions.len; i-- > 0;) {
        ct_action *action = &tree->actions.at[i];
        ct_sequel after = sequel_after(tree, i);
        ct_sequel sequel = action->kind == CT_ACTION_CONTROL ? after : printed(tree, action, after);
        if (action->flow == CT_FLOW_END)
            CT_PUSH(tree->arena, open, (conditional){after, after});
        else if (!open.len) /* its `end` is in a later document */
            CT_PUSH(tree->arena, open, (conditional){end, end});
        conditional *inner = &open.at[open.len - 1];
        if (action->flow == CT_FLOW_ELSE) {
            inner->if_skipped = either(inner->if_skipped, after);
            sequel = inner->after_end;
        } else if (action->flow == CT_FLOW_OPEN) {
            sequel = either(after, inner->if_skipped);
            open.len--;
        } else if (action->flow == CT_FLOW_JUMP) {
            sequel.next_level = CT_ANY_LEVEL;
        }
        const ct_branch *left = i ? action[-1].branch : NULL;
        if (left && left->is_loop && action->flow >= CT_FLOW_ELSE)
            sequel = either(sequel, tree->actions.at[left->opener].sequel);
        sequel.has_action = true;
        action->sequel = sequel;
    }
}

/* The lowest level of the lines that start within [start, end) of `text`. */
static int lowest_line(ct_str text, size_t start, size_t end) {
    int lowest = CT_ANY_LEVEL;
    for (const char *at; (at = memchr(text.ptr + start, '\n', end - start));) {
        size_t line = start = (size_t)(at - text.ptr) + 1;
        size_t first = ct_str_skip(text, line, ct_is_blank);
        if (first < text.len && !ct_is_space(text.ptr[first]) && text.ptr[first] != '#')
            lowest = CT_MIN(lowest, ct_line_level(first - line, is_dash(text, first)));
    }
    return lowest;
}

/* The lowest level at which the action may print a key. */
static int lowest_output(const ct_tree *tree, const ct_action *action) {
    ct_str text = ct_action_text(tree, action);
    if (action->kind != CT_ACTION_OUTPUT)
        return CT_ANY_LEVEL;
    if (action->indent >= 0)
        return ct_line_level((size_t)action->indent, false);
    if (ct_str_has(text, "indent") || ct_str_has(text, "\\n"))
        return 0;
    int lowest = ct_str_has(text, "`") ? lowest_line(text, 0, text.len) : CT_ANY_LEVEL;
    if (!action->own_line)
        return lowest;
    if (action->includes || action->trimmed_start < action->start || ct_str_has(text, "toYaml"))
        return 0;
    size_t column = action->start;
    while (column && ct_is_blank(tree->source.ptr[column - 1]))
        column--;
    bool starts_line = !column || tree->source.ptr[column - 1] == '\n';
    return starts_line ? CT_MIN(lowest, ct_line_level(action->start - column, false)) : 0;
}

static bool has_line_break(ct_str text, size_t start, size_t end) {
    return memchr(text.ptr + start, '\n', end - start) != NULL;
}

/* Whether a `-}}` only swaps the indentation of the next line for its own, which is the same. */
static bool keeps_indentation(const ct_tree *tree, size_t index, size_t next) {
    const ct_action *action = &tree->actions.at[index];
    size_t column = ct_column_of(tree->source, next);
    if (action->kind != CT_ACTION_CONTROL || action->flow >= CT_FLOW_ELSE ||
        action->trimmed_start < action->start || action->start <= column)
        return false;
    size_t line = action->start - column;
    return tree->source.ptr[line - 1] == '\n' &&
           ct_str_skip((ct_str){tree->source.ptr, action->start}, line, ct_is_space) ==
               action->start &&
           !has_line_break(tree->source, line, action->start) &&
           (!index || ct_template_trimmed_end(tree->source, action - 1) < line);
}

/* Whether the action's trimming puts text on another line, or in another column. */
static bool moves_text(const ct_tree *tree, size_t index) {
    const ct_action *action = &tree->actions.at[index];
    if (action->start < tree->root->start)
        return false;
    if (tree->text.ptr[action->start] == 'x' && action->sequel.rest_level >= 0 &&
        has_line_break(tree->source, action->trimmed_start, action->start))
        return true;
    size_t next = ct_template_trimmed_end(tree->source, action);
    return has_line_break(tree->source, action->end, next) &&
           sequel_after(tree, index).rest_level >= 0 && !keeps_indentation(tree, index, next);
}

/* Sets each action's `lowest_level`. A loop may put any line of its body before its first. */
static void find_lowest_levels(ct_tree *tree) {
    ct_action *actions = tree->actions.at;
    CT_VEC(size_t) loops = {0};
    for (size_t i = 0; i < tree->actions.len; i++) {
        ct_action *action = &actions[i];
        action->lowest_level = moves_text(tree, i) ? -1 : lowest_output(tree, action);
        if (loops.len) {
            ct_action *loop = &actions[loops.at[loops.len - 1]];
            int of_text = lowest_line(tree->text, action[-1].end, action->start);
            loop->lowest_level = CT_MIN(loop->lowest_level, CT_MIN(action->lowest_level, of_text));
            bool closes = action->flow >= CT_FLOW_ELSE && action[-1].branch == loop->branch;
            if (closes && --loops.len) {
                ct_action *outer = &actions[loops.at[loops.len - 1]];
                outer->lowest_level = CT_MIN(outer->lowest_level, loop->lowest_level);
            }
        }
        if (action->flow == CT_FLOW_OPEN && action->branch && action->branch->is_loop)
            CT_PUSH(tree->arena, loops, i);
    }
}

static int level_of(const ct_tree *tree, const ct_node *holder, const ct_node *entry) {
    if (holder->style != CT_STYLE_BLOCK)
        return CT_ANY_LEVEL;
    return ct_line_level(ct_column_of(tree->source, entry->entry), holder->type == CT_SEQ);
}

/* An entry that is deeper than a key printed before it may belong to that key. `*next` is the first
 * action not yet passed; gives the lowest level of those that are passed here. */
static int flag_unsure_places(const ct_tree *tree, ct_node *node, size_t *next, bool unsure) {
    int lowest = CT_ANY_LEVEL;
    node->flags |= unsure ? CT_NODE_UNSURE_PLACE : 0;
    ct_written written = node->type >= CT_SEQ ? ct_node_written(node) : (ct_written){0};
    for (size_t i = 0; i < written.count; i++) {
        ct_node *entry = written.entries[i];
        for (; *next < tree->actions.len && tree->actions.at[*next].start <= entry->entry; ++*next)
            lowest = CT_MIN(lowest, tree->actions.at[*next].lowest_level);
        bool nests = lowest < CT_ANY_LEVEL && lowest < level_of(tree, node, entry);
        int inner = flag_unsure_places(tree, entry, next, unsure || nests);
        lowest = CT_MIN(lowest, inner);
    }
    return lowest;
}

void ct_template_trace_lines(ct_tree *tree) {
    if (!tree->root || !tree->actions.len)
        return;
    bool has_loop = false;
    for (size_t i = 0; i < tree->actions.len; i++) {
        ct_action *action = &tree->actions.at[i];
        action->sequel = NOTHING;
        has_loop |= action->branch && action->branch->is_loop;
    }
    trace_sequels(tree);
    if (has_loop)
        trace_sequels(tree);
    find_lowest_levels(tree);
    size_t next = 0;
    flag_unsure_places(tree, tree->root, &next, false);
}
