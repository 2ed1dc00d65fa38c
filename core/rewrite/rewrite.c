#include "rewrite/rewrite.h"

#include "manifest/emit.h"
#include "rewrite/escapes.h"
#include "rewrite/read_back.h"
#include "rewrite/splice.h"
#include "rewrite/template_layout.h"

static const char *minify_obstacle(const ct_tree *tree) {
    if (tree->actions.len || tree->separator_has_action)
        return "a Helm template cannot be written as JSON";
    if (tree->is_template && ct_layout_may_end_in_space(tree))
        return "Helm trims the text that it ends with, and would not trim it in JSON";
    for (const ct_quirk *quirk = tree->quirks; quirk; quirk = quirk->next)
        if (quirk->kind == CT_QUIRK_IGNORED_TEXT)
            return "minifying would lose the text after the end of this document";
    return NULL;
}

static ct_cuts minified(const ct_tree *tree, const ct_chunk *chunk, const ct_node *intended) {
    ct_str text = tree->source;
    ct_str newline = ct_splice_newline(text);
    /* kubectl takes a file that starts with `{` for JSON, and may then stumble on `---`. */
    bool opens_stream = ct_chunk_opens_yaml(chunk) && text.ptr[text.len] == '-';
    ct_buf out = {0};
    if (opens_stream && chunk->column > 1)
        ct_buf_add(&out, newline);
    if (ct_str_starts(text, "---") || opens_stream) {
        ct_buf_puts(&out, "---");
        ct_buf_add(&out, newline);
    }
    ct_json_add(&out, intended, CT_JSON_PORTABLE);
    if (ct_str_ends(text, "\n"))
        ct_buf_add(&out, newline);
    ct_cuts cuts = {0};
    ct_str line = ct_buf_finish(&out, tree->arena);
    if (!ct_str_equal(line, text))
        ct_cuts_add(&cuts, tree->arena, 0, text.len, line);
    return cuts;
}

const char *ct_rewrite_minify(const ct_tree *tree, const ct_chunk *chunk, const ct_node *intended,
                              ct_cuts *cuts) {
    const char *refusal = minify_obstacle(tree);
    ct_cuts line = refusal ? (ct_cuts){0} : minified(tree, chunk, intended);
    refusal = refusal ? refusal : ct_read_back(tree, chunk, line, intended);
    *cuts = refusal ? (ct_cuts){0} : line;
    return refusal;
}

/* A plan for a document that is one CRD may have built the intended tree already. */
static const ct_node *intended_root(const ct_checked_plan *checked, const ct_marks *marks) {
    const ct_node *root = marks->tree->root;
    const ct_crd *built = ct_checked_plan_at(checked, 0)->built;
    if (built && ct_checked_plan_crd(checked, 0)->node == root)
        return built->node;
    return ct_marks_intended(marks, root);
}

static const char *make_edits(const ct_checked_plan *checked, const ct_chunk *chunk, bool minify,
                              ct_cuts *cuts) {
    ct_tree *tree = ct_checked_plan_tree(checked);
    ct_edits edits = ct_checked_plan_edits(checked);
    *cuts = (ct_cuts){0};
    if (!edits.len && !minify)
        return NULL;
    ct_marks marks = ct_marks_set(tree, edits);
    const ct_node *intended = intended_root(checked, &marks);
    if (!minify)
        *cuts = ct_splice(&marks, tree->root);
    ct_marks_clear(&marks);
    return minify ? ct_rewrite_minify(tree, chunk, intended, cuts)
                  : ct_read_back(tree, chunk, *cuts, intended);
}

const char *ct_rewrite(const ct_checked_plan *checked, const ct_chunk *chunk, bool minify,
                       ct_cuts *cuts) {
    ct_strays escapes = ct_checked_plan_escapes(checked);
    const char *refusal = make_edits(checked, chunk, minify, cuts);
    if (!refusal && escapes.len)
        refusal = ct_escapes_add(ct_checked_plan_tree(checked), escapes, cuts);
    if (refusal)
        *cuts = (ct_cuts){0};
    return refusal;
}

int64_t ct_rewrite_saving(const ct_checked_plan *checked) {
    ct_marks marks = ct_marks_set(ct_checked_plan_tree(checked), ct_checked_plan_edits(checked));
    int64_t saving = ct_cuts_saving(ct_splice(&marks, ct_checked_plan_crd(checked, 0)->node));
    ct_marks_clear(&marks);
    return saving;
}

int64_t ct_rewrite_minified_bytes(ct_tree *tree, const ct_crd *crd, ct_edits edits) {
    ct_marks marks = ct_marks_set(tree, edits);
    ct_buf line = {0};
    ct_json_add(&line, ct_marks_intended(&marks, crd->node), CT_JSON_PORTABLE);
    ct_marks_clear(&marks);
    int64_t bytes = (int64_t)line.len;
    ct_buf_free(&line);
    return bytes;
}

static bool is_yaml_too(ct_str json) {
    ct_source source;
    ct_arena scratch = {0};
    bool is_same = ct_source_open_borrowed(&source, json, false);
    for (ct_chunk part; is_same && ct_source_next_part(&source, &part); ct_arena_reset(&scratch)) {
        const ct_tree *tree = ct_tree_read(&scratch, part.text, CT_SYNTAX_JSON);
        is_same = tree->error || ct_reads_as(&scratch, part.text, tree->root);
    }
    ct_arena_free(&scratch);
    ct_source_close(&source);
    return is_same;
}

const char *ct_rewrite_for_yaml(ct_arena *arena, ct_str json, ct_str *respelled) {
    if (is_yaml_too(json))
        return NULL;
    const ct_tree *tree = ct_tree_read(arena, json, CT_SYNTAX_JSON);
    ct_str line = ct_str_printf(arena, "%.*s\n", CT_FMT(ct_json_text(arena, tree->root)));
    if (tree->error || !ct_reads_as(arena, line, tree->root))
        return "this JSON would be read in another way among YAML documents; write it to a folder with -o";
    *respelled = line;
    return NULL;
}
