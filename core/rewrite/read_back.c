#include "rewrite/read_back.h"

#include "base/bytes.h"
#include "manifest/readers.h"
#include "manifest/template.h"
#include "rewrite/actions.h"
#include "rewrite/branches.h"

/* Whether `back` has exactly the actions that the cuts leave. */
static bool keeps_actions(const ct_tree *tree, ct_cuts cuts, const ct_tree *back) {
    size_t found = 0;
    for (size_t i = 0; i < tree->actions.len; i++) {
        const ct_action *action = &tree->actions.at[i];
        if (ct_cuts_within(cuts, action->start, action->end).len)
            continue;
        if (found == back->actions.len)
            return false;
        const ct_action *now = &back->actions.at[found++];
        if (!ct_str_equal(ct_action_text(tree, action), ct_action_text(back, now)) ||
            now->own_line != action->own_line)
            return false;
    }
    return found == back->actions.len;
}

bool ct_reads_as(ct_arena *arena, ct_str yaml, const ct_node *intended) {
    if (ct_scanner_confirms(arena, yaml, intended))
        return true;
    const ct_tree *tree = ct_tree_read(arena, yaml, CT_SYNTAX_YAML);
    return !tree->error && ct_node_equal(intended, tree->root);
}

static bool reads_as(const ct_tree *tree, ct_cuts cuts, ct_str text, ct_syntax syntax,
                     const ct_node *intended) {
    bool is_yaml = syntax != CT_SYNTAX_JSON && syntax != CT_SYNTAX_TEMPLATE;
    if (is_yaml && ct_scanner_confirms(tree->arena, text, intended))
        return true;
    const ct_tree *back = ct_tree_read(tree->arena, text, syntax);
    return !back->error && keeps_actions(tree, cuts, back) &&
           (back->actions.len ? ct_branches_equal(intended, back->root)
                              : ct_node_equal(intended, back->root));
}

/* The plan has held back such edits already. This checks the cuts themselves, since masked text
 * that is written out reads back as it was intended. */
static const char *find_template_fault(const ct_tree *tree, ct_cuts cuts) {
    for (size_t i = 0; i < cuts.len; i++) {
        if (ct_template_logic_in(tree, cuts.at[i].start, cuts.at[i].end))
            return "an edit would touch a Helm action";
        if (ct_template_may_hold_mask(tree, cuts.at[i].text))
            return "an edit may copy a Helm action";
        if (ct_str_has(cuts.at[i].text, "{{"))
            return "Helm would run the braces in its new text";
    }
    return ct_actions_copied(tree, cuts) ? "an edit would copy what Helm actions decide" : NULL;
}

static const char *find_fault(const ct_tree *tree, const ct_chunk *chunk, ct_cuts cuts,
                              const ct_node *intended) {
    for (size_t i = 1; i < cuts.len; i++)
        if (cuts.at[i].start < cuts.at[i - 1].end)
            return "its layout makes two edits overlap";
    const char *fault = tree->is_template ? find_template_fault(tree, cuts) : NULL;
    if (fault)
        return fault;
    ct_buf out = {0};
    ct_cuts_apply(&out, tree->source, 0, tree->source.len, cuts);
    ct_str text = ct_buf_str(&out);
    const char *end = text.ptr + text.len;
    /* A file that now starts with a brace would be tried as JSON first. */
    ct_tree json = {.arena = tree->arena, .text = text};
    bool turned_json = ct_chunk_opens_yaml(chunk) && ct_str_starts(ct_str_trim(text), "{") &&
                       ct_json_measure(&json);
    bool is_whole = tree->is_template
                        ? ct_template_find_separator(text, 0, &(bool){false}) == text.len
                        : ct_bytes_find_separator(text.ptr, end) == end;
    bool same = is_whole &&
                (!turned_json || reads_as(tree, cuts, text, CT_SYNTAX_JSON, intended)) &&
                reads_as(tree, cuts, text, tree->is_template ? CT_SYNTAX_TEMPLATE : chunk->syntax,
                         intended);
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
