#include "compare/outliner.h"

#include "manifest/space.h"
#include "manifest/template.h"
#include "rewrite/splice.h"

enum { TEXT_BEFORE, COMMENT_BEFORE, TEXT_AFTER, LINES_AFTER, ENTRY_BEFORE, DEFINITION, IGNORED };

ct_outliner ct_outliner_start(ct_arena *keep, const ct_tree *tree, ct_locator *locator,
                              const char *file) {
    ct_outliner o = {.keep = keep, .tree = tree, .locator = locator, .file = file};
    o.text_end = ct_str_starts(tree->source, "---\n") ? strlen("---\n") : 0;
    CT_PUSH(keep, o.outline.sections,
            (ct_section){.action = CT_STR(""), .place = ct_locate(locator, file, 0)});
    return o;
}

uint32_t ct_outliner_section(const ct_outliner *o) {
    return (uint32_t)o->outline.sections.len - 1;
}

/* `about` keeps equal hashes of different things apart. */
static void add_layout(const ct_outliner *o, uint64_t about, uint64_t hash) {
    o->outline.sections.at[ct_outliner_section(o)].layout += ct_hash_mix(about + 1, hash + 1);
}

static const ct_action *action_before(const ct_outliner *o, size_t offset) {
    return ct_template_action_before(o->tree, o->next_action, offset);
}

/* Under some values, comments and blank lines after an action join the text before it. */
static uint64_t hash_following_lines(const ct_outliner *o, const ct_action *action, size_t limit) {
    ct_str text = ct_str_slice(o->tree->source, 0, limit);
    size_t at = ct_line_next(text, action->end);
    if (at == limit)
        return 0;
    size_t next = ct_next_token(text, at);
    size_t column = ct_column_of(text, next);
    bool is_trimmed = ct_str_starts(ct_str_from(o->tree->source, next), "{{-") &&
                      !ct_str_trim(ct_str_slice(text, at, next)).len;
    bool follows_entry = o->entry_branch && ct_branch_lies_in(action->branch, o->entry_branch);
    bool meets_scalar = o->scalar_is_open && !follows_entry;
    uint64_t hash = 0;
    while (!is_trimmed && at < next - column) {
        ct_str line = ct_str_slice(text, at, ct_line_next(text, at));
        ct_str comment = ct_str_trim(line);
        bool is_deep = meets_scalar && comment.len && (size_t)(comment.ptr - line.ptr) > column;
        if (is_deep || (comment.len ? action->trims_next : meets_scalar && o->keeps_blank_lines))
            hash = ct_hash_mix(hash, ct_str_hash(line)) + 1;
        at += line.len;
    }
    return hash;
}

/* The space and comments that the action shares its lines with, or trims its way to. */
static void add_surroundings(const ct_outliner *o, const ct_action *action, size_t limit) {
    ct_str source = o->tree->source;
    size_t from = o->text_end < action->start ? o->text_end : action->start;
    ct_str gap = ct_str_slice(source, from, action->start);
    ct_str line = ct_str_from(gap, ct_line_start(gap, gap.len));
    bool trims = source.ptr[action->start + 2] == '-';
    bool joins = action->trims_next || (action->kind != CT_ACTION_CONTROL && action->indent < 0);
    add_layout(o, TEXT_BEFORE,
               ct_str_hash(trims ? ct_str_trim(line) : line) + (line.len == gap.len));
    add_layout(o, COMMENT_BEFORE, trims && joins && ct_str_has(gap, "#"));
    ct_str after = ct_str_slice(source, action->end, limit);
    after.len = ct_line_next(after, 0);
    after.len -= ct_str_ends(after, "\n");
    after.len -= ct_str_ends(after, "\r");
    add_layout(o, TEXT_AFTER, ct_str_hash(after));
    add_layout(o, LINES_AFTER, hash_following_lines(o, action, limit));
    add_layout(o, ENTRY_BEFORE, o->last_columns);
    /* The text of a definition is masked too, and so is in no value. */
    ct_str written = ct_str_slice(source, action->end, limit);
    bool is_masked = !ct_str_trim(ct_str_slice(o->tree->text, action->end, limit)).len;
    if (is_masked && ct_str_trim(written).len)
        add_layout(o, DEFINITION, ct_str_hash(written));
}

static void open_scalar(ct_outliner *o, const ct_branch *branch, bool keeps_blank_lines) {
    while (o->scalar_is_open && !ct_branch_lies_in(o->scalar_branch, branch))
        branch = branch->outer;
    o->scalar_branch = branch;
    o->entry_branch = NULL;
    o->scalar_is_open = true;
    o->keeps_blank_lines |= keeps_blank_lines;
}

/* Passes the actions that start before `offset`. One that only prints into a key or a value is
 * compared with that, and any other starts a section. */
static void pass_actions(ct_outliner *o, size_t offset, bool in_scalar) {
    const ct_tree *tree = o->tree;
    for (const ct_action *action = NULL; (action = action_before(o, offset));) {
        ct_str text = ct_str_slice(tree->source, action->start, action->end);
        text.ptr = ct_arena_copy(o->keep, text);
        CT_PUSH(o->keep, o->actions, text);
        o->next_action++;
        if (in_scalar && action->kind != CT_ACTION_CONTROL) {
            add_layout(o, o->last_columns, 0);
            continue;
        }
        CT_PUSH(
            o->keep, o->outline.sections,
            (ct_section){.action = text, .place = ct_locate(o->locator, o->file, action->start)});
        const ct_action *next = action_before(o, SIZE_MAX);
        if (action->kind == CT_ACTION_OUTPUT)
            open_scalar(o, action->branch, true);
        if (in_scalar)
            add_layout(o, o->last_columns, 0);
        else
            add_surroundings(o, action, next ? next->start : tree->source.len);
        o->text_end = action->end;
        o->fresh = action;
    }
}

void ct_outliner_advance(ct_outliner *o, size_t offset) {
    pass_actions(o, offset, false);
}

void ct_outliner_add_docs(ct_outliner *o, const ct_node *entry, uint64_t columns, bool is_needed) {
    const ct_branch *branch = ct_template_branch_at(o->tree, entry->entry);
    CT_PUSH(o->keep, o->outline.docs,
            (ct_docs_spot){.neighbours = {columns, ~o->last_columns},
                           .section = ct_outliner_section(o),
                           .branch_depth = branch ? (uint32_t)branch->depth : 0,
                           .is_needed = is_needed});
}

void ct_outliner_skip(ct_outliner *o, const ct_node *entry) {
    while (action_before(o, entry->end))
        o->next_action++;
    o->text_end = entry->end;
}

uint64_t ct_outliner_pass_key(ct_outliner *o, const ct_node *entry, ct_str key, uint64_t columns) {
    bool in_block = entry->parent && entry->parent->style == CT_STYLE_BLOCK;
    uint64_t column = in_block ? ct_column_of(o->tree->source, entry->entry) + 1 : 0;
    o->last_columns = ct_hash_mix(columns + column, ct_str_hash(key)) + 1;
    if (o->fresh)
        add_layout(o, o->fresh->trims_next ? o->last_columns : columns, column);
    pass_actions(o, entry->entry + key.len, true);
    o->text_end = entry->entry + key.len;
    o->fresh = NULL;
    o->entry_branch = ct_template_branch_at(o->tree, entry->entry);
    if (ct_branch_lies_in(o->scalar_branch, o->entry_branch))
        o->scalar_is_open = o->keeps_blank_lines = false;
    return o->last_columns;
}

void ct_outliner_open_value(ct_outliner *o, const ct_node *node, uint64_t columns) {
    ct_str text = ct_str_slice(o->tree->source, node->start, node->end);
    if (node->style != CT_STYLE_BLOCK)
        pass_actions(o, node->start, false);
    if (ct_node_is_block_scalar(node))
        open_scalar(o, ct_template_branch_at(o->tree, node->start),
                    ct_splice_keeps_blank_lines(o->tree->source, node));
    if (!ct_str_starts(text, "&"))
        return;
    /* Branches may give one name to several anchors. */
    size_t len = 0;
    while (len < text.len && !ct_is_space(text.ptr[len]))
        len++;
    add_layout(o, columns, ct_str_hash((ct_str){text.ptr, len}));
}

void ct_outliner_close_value(ct_outliner *o, const ct_node *node, uint64_t columns,
                             uint32_t first_section) {
    pass_actions(o, node->end, node->type < CT_SEQ);
    if (first_section < ct_outliner_section(o))
        add_layout(o, columns, 1);
    o->last_columns = columns;
    o->text_end = node->end;
}

/* What the server stores the same without is only layout, so that `strip --fix` moves nothing. */
static void hash_content(ct_outline outline, const ct_node *node, uint64_t path, bool no_op) {
    no_op |= (node->flags & CT_NODE_NO_OP) != 0;
    ct_section *of_key = &outline.sections.at[node->start];
    ct_section *of_value = &outline.sections.at[node->end];
    *(no_op ? &of_key->layout : &of_key->content) += ct_hash_mix(path, 1);
    if (node->type < CT_SEQ)
        *(no_op ? &of_value->layout : &of_value->content) += ct_hash_mix(path, 2);
    for (size_t i = 0; i < ct_node_count(node); i++) {
        uint64_t step = node->type == CT_MAP ? ct_str_hash(ct_node_key(node->kids[i])) : i;
        hash_content(outline, node->kids[i], ct_hash_mix(path, step) + 1, no_op);
    }
}

void ct_outliner_finish(ct_outliner *o, const ct_node *root) {
    pass_actions(o, SIZE_MAX, false);
    hash_content(o->outline, root, 1, false);
    for (const ct_quirk *quirk = o->tree->quirks; quirk; quirk = quirk->next)
        if (quirk->kind == CT_QUIRK_IGNORED_TEXT)
            add_layout(o, IGNORED, ct_str_hash(quirk->written));
    if (!o->actions.len)
        o->outline.sections.len = 0;
}
