#include "manifest/read.h"

#include "base/bytes.h"
#include "manifest/readers.h"
#include "manifest/template.h"
#include "manifest/template_anchors.h"
#include "manifest/template_lines.h"

static ct_tree *new_tree(ct_arena *arena, ct_str text) {
    return CT_COPY(arena, (ct_tree){.arena = arena, .source = text, .text = text});
}

/* Once a reader has counted too many values, no other needs to try. */
static bool has_too_many_values(const ct_tree *tree) {
    return tree->error && tree->nodes > CT_MAX_NODES;
}

/* Each value but the root follows an indicator, so few texts can hold too many. */
static bool may_have_too_many_values(ct_str text) {
    static const bool indicator[256] = {
        ['-'] = 1, [':'] = 1, ['?'] = 1, [','] = 1, ['['] = 1, ['{'] = 1};
    if (text.len < CT_MAX_NODES)
        return false;
    size_t most = 1;
    for (size_t i = 0; i < text.len; i++)
        most += indicator[(unsigned char)text.ptr[i]];
    return most > CT_MAX_NODES;
}

/* Refuses too many values before seconds go into building them. */
static bool count_first(ct_tree *tree, void (*count)(ct_tree *)) {
    if (!may_have_too_many_values(tree->text))
        return true;
    count(tree);
    if (has_too_many_values(tree))
        return false;
    ct_tree_restart(tree);
    return true;
}

static bool read_json(ct_tree *tree) {
    return count_first(tree, ct_json_count) && ct_json_read(tree);
}

static bool read_yaml(ct_tree *tree) {
    if (!count_first(tree, ct_events_count))
        return false;
    ct_arena before = *tree->arena;
    if (ct_scanner_read(tree))
        return true;
    if (has_too_many_values(tree))
        return false;
    ct_arena_rewind(tree->arena, &before);
    ct_tree_restart(tree);
    return ct_events_read(tree);
}

static ct_tree *read_template(ct_arena *arena, ct_str text) {
    ct_tree *tree = new_tree(arena, text);
    if (!ct_template_mask(tree) || !read_yaml(tree))
        return tree;
    tree->is_template = true;
    ct_template_flag(tree);
    ct_template_trace_lines(tree);
    ct_template_trace_anchors(tree);
    return tree;
}

static bool has_line_of_actions(const ct_tree *tree) {
    for (size_t i = 0; i < tree->actions.len; i++)
        if (tree->actions.at[i].own_line)
            return true;
    return false;
}

ct_tree *ct_tree_read(ct_arena *arena, ct_str text, ct_syntax syntax) {
    if (syntax == CT_SYNTAX_TEMPLATE)
        return read_template(arena, text);
    ct_tree *tree = new_tree(arena, text);
    if (text.len > CT_MAX_DOCUMENT_BYTES) {
        ct_tree_fail(tree, 0, CT_DOCUMENT_TOO_LARGE);
        return tree;
    }
    if (syntax == CT_SYNTAX_JSON) {
        read_json(tree);
        return tree;
    }
    if (syntax == CT_SYNTAX_PRINTED) {
        read_yaml(tree);
        return tree;
    }
    /* Flow maps within flow maps also open with two braces, and kubectl stops after the first. */
    bool opens_action = ct_str_starts(ct_str_trim(text), "{{");
    if ((read_yaml(tree) && !opens_action) || has_too_many_values(tree))
        return tree;
    if (ct_str_has(text, "{{")) {
        ct_tree *template = read_template(arena, text);
        /* A mistake that masking does not move is the YAML's own, and the braces are text. */
        bool same_mistake = template->error && template->error_offset == tree->error_offset;
        if ((has_line_of_actions(template) && !same_mistake) || template->actions_pass_limit)
            return template;
        if (!template->error && tree->error)
            tree->error = ct_arena_printf(
                arena, "%s; if this is a Helm template, it belongs under a chart's templates/",
                tree->error);
    }
    if (syntax == CT_SYNTAX_YAML_AFTER_JSON && tree->error && !opens_action) {
        ct_tree *json = new_tree(arena, text);
        if (!read_json(json) && json->error_offset > 1 + strspn(text.ptr, "{ \t\r\n"))
            return json;
    }
    return tree;
}

ct_place ct_locate(ct_locator *locator, const char *file, size_t offset) {
    ct_str text = locator->text;
    ct_seam piece = {0, locator->first_line, locator->first_column};
    bool is_elsewhere = !locator->line;
    for (const ct_seam *seam = locator->seams; seam < locator->seams + 2 && seam->offset; seam++) {
        piece = seam->offset <= offset ? *seam : piece;
        is_elsewhere |= (seam->offset <= offset) != (seam->offset <= locator->offset);
    }
    if (is_elsewhere) {
        locator->offset = piece.offset;
        locator->line = piece.line;
        locator->column = piece.column;
    }
    size_t from = locator->offset < offset ? locator->offset : offset;
    size_t to = locator->offset < offset ? offset : locator->offset;
    uint32_t lines = (uint32_t)ct_bytes_count_lines(text.ptr + from, text.ptr + to);
    uint32_t columns = lines ? 0 : (uint32_t)ct_utf8_count(ct_str_slice(text, from, to));
    locator->line += offset == to ? lines : -lines;
    locator->column += offset == to ? columns : -columns;
    if (lines) {
        size_t start = CT_MAX(ct_line_start(text, offset), piece.offset);
        locator->column = (start > piece.offset ? 1 : piece.column) +
                          (uint32_t)ct_utf8_count(ct_str_slice(text, start, offset));
    }
    locator->offset = offset;
    return (ct_place){file, locator->line, locator->column};
}
