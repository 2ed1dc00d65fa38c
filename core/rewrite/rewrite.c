#include "rewrite/rewrite.h"

#include "base/bytes.h"
#include "manifest/emit.h"
#include "manifest/readers.h"
#include "rewrite/actions.h"
#include "rewrite/splice.h"

static const char *minify_obstacle(const ct_tree *tree) {
    if (tree->actions.len)
        return "a Helm template cannot be written as JSON";
    for (const ct_quirk *quirk = tree->quirks; quirk; quirk = quirk->next)
        if (quirk->kind == CT_QUIRK_IGNORED_TEXT)
            return "minifying would lose the text after the end of this document";
    return NULL;
}

/* Whether this is the file's first document in YAML, which kubectl tries as JSON before. */
static bool opens_yaml(const ct_chunk *chunk) {
    return chunk->syntax == CT_SYNTAX_YAML_AFTER_JSON ||
           (!chunk->offset && chunk->syntax != CT_SYNTAX_JSON);
}

static ct_cuts minified(const ct_tree *tree, const ct_chunk *chunk, const ct_node *intended) {
    ct_str text = tree->source;
    ct_str newline = ct_splice_newline(text);
    /* kubectl takes a file that starts with `{` for JSON, and may then stumble on `---`. */
    bool opens_stream = opens_yaml(chunk) && text.ptr[text.len] == '-';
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

static bool reads_as(const ct_tree *tree, ct_str text, ct_syntax syntax, const ct_node *intended) {
    const ct_tree *back = ct_tree_read(tree->arena, text, syntax);
    return !back->error && back->actions.len <= tree->actions.len &&
           ct_node_equal(back->root, intended);
}

static const char *verify(const ct_tree *tree, const ct_chunk *chunk, ct_cuts cuts,
                          const ct_node *intended) {
    for (size_t i = 0; i < cuts.len; i++) {
        if (i && cuts.at[i].start < cuts.at[i - 1].end)
            return "its layout makes two edits overlap";
        if (tree->actions.len && ct_actions_logic_in(tree, cuts.at[i].start, cuts.at[i].end))
            return "an edit would touch a Helm action";
    }
    ct_buf out = {0};
    ct_cuts_apply(&out, tree->source, 0, tree->source.len, cuts);
    ct_str text = ct_buf_str(&out);
    const char *end = text.ptr + text.len;
    /* A file that now starts with a brace would be tried as JSON first. */
    ct_tree json = {.arena = tree->arena, .text = text};
    bool turned_json =
        opens_yaml(chunk) && ct_str_starts(ct_str_trim(text), "{") && ct_json_measure(&json);
    bool same =
        ct_bytes_find_separator(text.ptr, end) == end &&
        (!turned_json || reads_as(tree, text, CT_SYNTAX_JSON, intended)) &&
        reads_as(tree, text, tree->actions.len ? CT_SYNTAX_TEMPLATE : chunk->syntax, intended);
    ct_buf_free(&out);
    return same
               ? NULL
               : "its layout is one that crdtrim cannot edit safely: the result did not read back as intended";
}

static bool has_lone_cr(ct_str text) {
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] == '\r' && (i + 1 == text.len || text.ptr[i + 1] != '\n'))
            return true;
    return false;
}

const char *ct_rewrite(ct_tree *tree, const ct_chunk *chunk, ct_edits edits, bool minify,
                       ct_cuts *cuts) {
    *cuts = (ct_cuts){0};
    const char *refusal = minify ? minify_obstacle(tree) : NULL;
    if (refusal || (!edits.len && !minify))
        return refusal;
    ct_marks marks = ct_marks_set(tree, edits);
    const ct_node *intended = ct_marks_intended(&marks, tree->root);
    ct_cuts made = minify ? minified(tree, chunk, intended) : ct_splice(&marks, tree->root);
    ct_marks_clear(&marks);
    refusal = verify(tree, chunk, made, intended);
    if (refusal && has_lone_cr(tree->source))
        refusal = "it has lines that end in CR alone; save it with LF or CRLF";
    if (!refusal)
        *cuts = made;
    return refusal;
}
