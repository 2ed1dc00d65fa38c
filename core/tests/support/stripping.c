#include "tests/support/stripping.h"

#include "crd/model.h"
#include "manifest/emit.h"
#include "rewrite/docs.h"
#include "rewrite/plan.h"
#include "rewrite/rewrite.h"
#include "tests/support/oracles.h"

static ct_edits plan_edits(ct_tree *tree, ct_strip_mode mode, ct_stripped *result) {
    ct_arena *arena = tree->arena;
    ct_docs_request request = CT_ALL_DOCS;
    request.max_length = mode.max_length ? mode.max_length : -1;
    ct_document document = {.file = "-", .root = tree->root, .is_template = tree->actions.len > 0};
    ct_edits edits = {0};
    ct_objects objects = ct_objects_find(arena, tree->root);
    for (size_t i = 0; i < objects.list.len; i++) {
        const ct_object *object = &objects.list.at[i];
        if (!ct_crd_is(object))
            continue;
        ct_crd *crd = ct_crd_build(arena, object->node, ct_crd_is_legacy(object));
        ct_cost *cost = CT_NEW(arena, ct_cost);
        *cost = ct_cost_of(arena, crd);
        crd->cost = cost;
        crd->document = &document;
        ct_edits proposed = {0};
        ct_docs_propose(arena, crd, &request, &proposed);
        ct_plan plan = ct_plan_make(tree, crd, proposed);
        result->refusal = plan.refusal ? plan.refusal : result->refusal;
        result->held += plan.held.len;
        CT_APPEND(arena, edits, plan.edits);
    }
    return edits;
}

static void add_line(ct_buf *out, const ct_node *root) {
    ct_json_add(out, root, CT_JSON_PORTABLE);
    ct_buf_putc(out, '\n');
}

ct_stripped ct_strip_bytes(ct_arena *arena, ct_str bytes, ct_strip_mode mode) {
    ct_stripped result = {0};
    ct_buf out = {0};
    ct_buf before = {0};
    ct_buf intended = {0};
    ct_source source;
    ct_chunk chunk;
    size_t copied = 0;
    ct_source_open_bytes(&source, bytes, mode.is_template);
    ct_str text = ct_source_text(&source);
    while (!result.error && !result.refusal && ct_source_next(&source, &chunk)) {
        ct_tree *tree = ct_tree_read(arena, chunk.text, chunk.syntax);
        result.error = tree->error;
        result.has_actions |= tree->actions.len > 0;
        if (tree->error || !tree->root)
            continue;
        ct_edits edits = plan_edits(tree, mode, &result);
        add_line(&before, tree->root);
        add_line(&intended, ct_edits_intended(tree, edits, tree->root));
        ct_cuts cuts = {0};
        if (!result.refusal)
            result.refusal = ct_rewrite(tree, &chunk, edits, mode.minify, &cuts);
        ct_buf_add(&out, ct_str_slice(text, copied, chunk.offset));
        ct_cuts_apply(&out, chunk.text, 0, chunk.text.len, cuts);
        copied = chunk.offset + chunk.text.len;
    }
    ct_buf_add(&out, ct_str_slice(text, copied, text.len));
    if (source.error)
        result.error = ct_arena_copy(arena, ct_str_of(source.error));
    ct_buf encoded = {0};
    ct_buf_add(&encoded, ct_encoding_bom(source.encoding));
    ct_encoding_add(&encoded, ct_buf_finish(&out, arena), source.encoding);
    ct_source_close(&source);
    result.text = ct_buf_finish(&encoded, arena);
    result.before = ct_buf_finish(&before, arena);
    result.intended = ct_buf_finish(&intended, arena);
    return result;
}

/* An alias that is written out, or a merge, may change the order of keys. */
static bool same_meaning(ct_arena *arena, ct_str a, ct_str b) {
    while (a.len && b.len)
        if (!ct_node_equal(ct_tree_read(arena, ct_str_cut(&a, '\n'), CT_SYNTAX_JSON)->root,
                           ct_tree_read(arena, ct_str_cut(&b, '\n'), CT_SYNTAX_JSON)->root))
            return false;
    return a.len == b.len;
}

ct_str ct_strip_frame(ct_arena *arena, ct_str bytes) {
    if (ct_str_has(bytes, "CustomResourceDefinition") || ct_str_starts(bytes, "\xff\xfe"))
        return bytes;
    ct_buf out = {0};
    ct_buf_puts(&out, "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n"
                      "spec:\n versions:\n - schema:\n    openAPIV3Schema:\n");
    for (size_t at = 0; at < bytes.len; at = ct_line_next(bytes, at)) {
        ct_buf_puts(&out, bytes.ptr[at] == '\n' ? "" : "     ");
        ct_buf_add(&out, ct_str_slice(bytes, at, ct_line_next(bytes, at)));
    }
    return ct_buf_finish(&out, arena);
}

const char *ct_oracle_strip(ct_arena *arena, ct_str bytes) {
    bytes = ct_strip_frame(arena, bytes);
    static const ct_strip_mode modes[] = {
        {0}, {.minify = true}, {.max_length = 12}, {.is_template = true}};
    for (size_t i = 0; i < CT_LENGTH(modes); i++) {
        ct_stripped once = ct_strip_bytes(arena, bytes, modes[i]);
        /* Outside a chart, what made the text a template may go with the documentation. */
        bool guessed = once.has_actions && !modes[i].is_template;
        if (once.error || once.refusal || guessed || ct_str_equal(once.text, bytes))
            continue;
        ct_stripped twice = ct_strip_bytes(arena, once.text, modes[i]);
        const char *fault = twice.error ? twice.error : twice.refusal;
        if (!fault && !same_meaning(arena, once.intended, twice.before))
            fault = "the file does not mean what was intended";
        /* What was held back may have been in an alias, and be free now that it is written out. */
        if (!fault && !once.held && !ct_str_equal(once.text, twice.text))
            fault = "a second strip changes it";
        if (fault)
            return ct_arena_printf(arena, "mode %zu: %s:\n%s", i, fault, once.text.ptr);
    }
    return NULL;
}
