#include "rewrite/file_cuts.h"

#include "manifest/template.h"
#include "rewrite/template_layout.h"

/* Removes the text from `start` to the end, in place of any cuts there. */
static void cut_to_end(ct_cuts *cuts, ct_arena *arena, ct_str text, size_t start) {
    while (cuts->len && cuts->at[cuts->len - 1].start >= start)
        cuts->len--;
    ct_cuts_add(cuts, arena, start, text.len, CT_STR(""));
}

/* Whether Helm could render the document otherwise if no `---` followed it. */
static bool needs_separator(const ct_chunk *chunk) {
    if (chunk->syntax != CT_SYNTAX_TEMPLATE)
        return false;
    ct_arena scratch = {0};
    const ct_tree *tree = ct_tree_read(&scratch, chunk->text, chunk->syntax);
    bool needs = tree->error || ct_template_shares_branch(tree) || ct_layout_may_end_in_space(tree);
    ct_arena_free(&scratch);
    return needs;
}

/* Where the text ends if all documents after the one at `last` are dropped. */
static size_t new_end(const ct_document_change *const *last) {
    const ct_chunk *chunk = &last[0]->chunk;
    return needs_separator(chunk) ? last[1]->chunk.offset : chunk->offset + chunk->text.len;
}

static ct_cuts join(ct_arena *arena, ct_str text, const ct_document_change *const *changes,
                    size_t count) {
    if (count == 1 && !changes[0]->chunk.offset && !changes[0]->dropped)
        return changes[0]->cuts;
    size_t room = 0;
    for (size_t i = 0; i < count; i++)
        room += changes[i]->cuts.len + changes[i]->dropped;
    ct_cuts cuts = {.at = ct_arena_take(arena, room * sizeof(ct_cut)), .cap = room};
    size_t last_kept = 0;
    for (size_t i = 0; i < count; i++) {
        const ct_document_change *change = changes[i];
        size_t offset = change->chunk.offset;
        /* A document goes with the separator after it; the last ones take the one before. */
        if (!change->dropped)
            last_kept = i;
        else if (i + 1 < count)
            ct_cuts_add(&cuts, arena, offset, changes[i + 1]->chunk.offset, CT_STR(""));
        else
            cut_to_end(&cuts, arena, text, new_end(changes + last_kept));
        for (size_t j = 0; j < change->cuts.len; j++) {
            const ct_cut *cut = &change->cuts.at[j];
            ct_cuts_add(&cuts, arena, offset + cut->start, offset + cut->end, cut->text);
        }
    }
    return cuts;
}

/* Whether `chunk` of the new file is the document that `change` was to leave. */
static bool reads_as_intended(ct_arena *scratch, const ct_chunk *chunk,
                              const ct_document_change *change) {
    ct_buf buffer = {0};
    ct_cuts_apply(&buffer, change->chunk.text, 0, change->chunk.text.len, change->cuts);
    ct_str text = ct_buf_finish(&buffer, scratch);
    if (chunk->syntax == change->chunk.syntax && ct_str_equal(chunk->text, text))
        return true;
    const ct_tree *got = ct_tree_read(scratch, chunk->text, chunk->syntax);
    const ct_tree *wanted = ct_tree_read(scratch, text, change->chunk.syntax);
    return !got->error && !wanted->error && got->actions.len == wanted->actions.len &&
           ct_node_equal(got->root, wanted->root);
}

static size_t next_kept(const ct_document_change *const *changes, size_t count, size_t from) {
    while (from < count && (changes[from]->dropped || !changes[from]->has_content))
        from++;
    return from;
}

static bool reads_back(const ct_source *source, ct_cuts cuts,
                       const ct_document_change *const *changes, size_t count) {
    ct_str text = ct_source_text(source);
    ct_buf bytes = {0};
    ct_cuts_apply(&bytes, text, 0, text.len, cuts);
    ct_source again;
    bool same = ct_source_open_bytes(&again, ct_buf_str(&bytes), source->is_template);
    ct_buf_free(&bytes);
    ct_arena scratch = {0};
    size_t next = next_kept(changes, count, 0);
    for (ct_chunk chunk; same && ct_source_next(&again, &chunk); ct_arena_reset(&scratch)) {
        if (next < count && reads_as_intended(&scratch, &chunk, changes[next]))
            next = next_kept(changes, count, next + 1);
        else
            same = ct_tree_is_empty(ct_tree_read(&scratch, chunk.text, chunk.syntax));
    }
    same = same && !again.error && next == count;
    ct_arena_free(&scratch);
    ct_source_close(&again);
    return same;
}

/* Whether the document prints nothing, checks no value, and no other file can need it. */
static bool is_idle(const ct_document_change *change) {
    if (!change->has_content)
        return true;
    if (change->chunk.separator_has_action || !ct_str_has(change->chunk.text, "{{"))
        return false;
    ct_arena scratch = {0};
    const ct_tree *tree = ct_tree_read(&scratch, change->chunk.text, change->chunk.syntax);
    bool idle = !tree->error && !tree->root && !ct_template_has_lasting_effect(tree) &&
                !ct_str_has(tree->source, "fail") && !ct_str_has(tree->source, "required");
    for (size_t i = 0; idle && i < tree->actions.len; i++)
        idle = tree->actions.at[i].kind == CT_ACTION_CONTROL;
    ct_arena_free(&scratch);
    return idle;
}

/* Of a dropped document that shares an `if` with others, that `if` or its `end` must stay. */
static const ct_document_change *sparing_branches(ct_arena *arena,
                                                  const ct_document_change *change) {
    if (!change->dropped || !ct_str_has(change->chunk.text, "{{"))
        return change;
    ct_arena scratch = {0};
    const ct_tree *tree = ct_tree_read(&scratch, change->chunk.text, change->chunk.syntax);
    ct_span body;
    if (ct_template_shares_branch(tree) && ct_template_find_body(tree, &body)) {
        ct_document_change *partial =
            CT_COPY(arena, (ct_document_change){.chunk = change->chunk, .has_content = true});
        ct_cuts_add(&partial->cuts, arena, body.start, body.end, CT_STR(""));
        change = partial;
    }
    ct_arena_free(&scratch);
    return change;
}

ct_file_cuts ct_file_cuts_of(ct_arena *arena, const ct_source *source,
                             const ct_document_change *const *changes, size_t count) {
    ct_str text = ct_source_text(source);
    bool drops = false;
    for (size_t i = 0; i < count; i++)
        drops |= changes[i]->dropped;
    ct_file_cuts result = {.emptied = drops};
    for (size_t i = 0; result.emptied && i < count; i++)
        result.emptied = changes[i]->dropped || is_idle(changes[i]);
    if (result.emptied) {
        cut_to_end(&result.cuts, arena, text, 0);
        return result;
    }
    if (drops) {
        const ct_document_change **spared = CT_NEW_ARRAY(arena, const ct_document_change *, count);
        for (size_t i = 0; i < count; i++)
            spared[i] = sparing_branches(arena, changes[i]);
        changes = spared;
    }
    result.cuts = join(arena, text, changes, count);
    if (drops && !reads_back(source, result.cuts, changes, count))
        return (ct_file_cuts){
            .refusal =
                "without the documents that are left out, the others would not read the same"};
    return result;
}
