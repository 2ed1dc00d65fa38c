#include "rewrite/read_back.h"

#include "base/bytes.h"
#include "manifest/readers.h"
#include "rewrite/actions.h"

static bool reads_as(const ct_tree *tree, ct_str text, ct_syntax syntax, const ct_node *intended) {
    const ct_tree *back = ct_tree_read(tree->arena, text, syntax);
    return !back->error && back->actions.len <= tree->actions.len &&
           ct_node_equal(back->root, intended);
}

static const char *find_fault(const ct_tree *tree, const ct_chunk *chunk, ct_cuts cuts,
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
    bool turned_json = ct_chunk_opens_yaml(chunk) && ct_str_starts(ct_str_trim(text), "{") &&
                       ct_json_measure(&json);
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
    const char *end = text.ptr + text.len;
    for (const char *at = text.ptr; (at = memchr(at, '\r', (size_t)(end - at))); at++)
        if (at + 1 == end || at[1] != '\n')
            return true;
    return false;
}

const char *ct_read_back(const ct_tree *tree, const ct_chunk *chunk, ct_cuts cuts,
                         const ct_node *intended) {
    const char *fault = find_fault(tree, chunk, cuts, intended);
    if (fault && has_lone_cr(tree->source))
        return "it has lines that end in CR alone; save it with LF or CRLF";
    return fault;
}

bool ct_layout_is_plain(const ct_tree *tree) {
    return !tree->actions.len && !tree->aliases.len && !tree->irregular &&
           !has_lone_cr(tree->source);
}
