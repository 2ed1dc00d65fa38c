/* Whatever `strip` accepts must come out the same but for documentation, and then stay as it is. */
#include "crd/model.h"
#include "tests/support/oracles.h"
#include "tests/support/stripping.h"

typedef struct documents {
    CT_VEC(const ct_node *) roots;
    bool has_actions;
    bool repeats_keys; /* beside actions */
} documents;

/* Building the model of each CRD flags its documentation. */
static documents read_documents(ct_arena *arena, ct_str bytes, bool is_template) {
    documents found = {0};
    ct_source source;
    ct_source_open_bytes(&source, bytes, is_template);
    for (ct_chunk chunk; ct_source_next(&source, &chunk);) {
        ct_str text = {ct_arena_copy(arena, chunk.text), chunk.text.len};
        const ct_tree *tree = ct_tree_read(arena, text, chunk.syntax);
        found.has_actions |= tree->actions.len > 0;
        found.repeats_keys |= tree->actions.len && tree->irregular;
        if (tree->error || !tree->root)
            continue;
        CT_PUSH(arena, found.roots, tree->root);
        ct_objects objects = ct_objects_find(arena, tree->root);
        for (size_t i = 0; i < objects.list.len; i++)
            if (ct_crd_is(&objects.list.at[i]))
                ct_crd_build(arena, objects.list.at[i].node, ct_crd_is_legacy(&objects.list.at[i]));
    }
    ct_source_close(&source);
    return found;
}

static bool is_start_of(const ct_node *start, const ct_node *whole) {
    ct_str text = ct_node_string(start);
    ct_str all = ct_node_string(whole);
    return text.len && text.len < all.len && memcmp(text.ptr, all.ptr, text.len) == 0;
}

static bool lost_only_docs(const ct_node *old, const ct_node *now) {
    if (old->flags & CT_NODE_DOC && (!now || is_start_of(now, old)))
        return true;
    if (!now || old->type < CT_SEQ)
        return now && ct_node_equal(old, now);
    size_t found = 0;
    for (size_t i = 0; i < old->len; i++) {
        const ct_node *kid = old->kids[i];
        const ct_node *twin =
            old->type == CT_MAP ? ct_node_get(now, ct_node_key(kid)) : ct_node_at(now, i);
        if (!lost_only_docs(kid, twin))
            return false;
        found += twin != NULL;
    }
    return now->type == old->type && found == now->len;
}

static const char *judge(ct_arena *arena, documents before, const ct_stripped *once,
                         ct_strip_mode mode) {
    ct_stripped twice = ct_strip_bytes(arena, once->text, mode);
    if (twice.error || twice.refusal)
        return twice.error ? twice.error : twice.refusal;
    documents after = read_documents(arena, once->text, mode.is_template);
    if (after.roots.len != before.roots.len)
        return "it has another number of documents";
    for (size_t i = 0; i < before.roots.len; i++)
        if (!lost_only_docs(before.roots.at[i], after.roots.at[i]))
            return "more than documentation has changed";
    if (!before.has_actions && !ct_strip_priced_right(once, &twice))
        return "it costs something else than was promised";
    /* What was held back may have been in an alias, and be free now that it is written out. */
    return once->held || ct_str_equal(once->text, twice.text) ? NULL : "a second strip changes it";
}

const char *ct_oracle_strip(ct_arena *arena, ct_str bytes) {
    static const ct_strip_mode modes[] = {
        {0}, {.minify = true}, {.max_length = 12}, {.is_template = true}};
    bytes = ct_strip_frame(arena, bytes);
    for (size_t i = 0; i < CT_LENGTH(modes); i++) {
        ct_stripped once = ct_strip_bytes(arena, bytes, modes[i]);
        if (once.error || once.refusal || ct_str_equal(once.text, bytes))
            continue;
        documents before = read_documents(arena, bytes, modes[i].is_template);
        /* Outside a chart, what made the text a template may go with the documentation. */
        if (before.has_actions && !modes[i].is_template)
            continue;
        /* A tree shows the largest of the branches that repeat a key, which may be another one
         * afterwards. Real Helm judges such templates, in ci/tests/integration. */
        if (before.repeats_keys)
            continue;
        const char *fault = judge(arena, before, &once, modes[i]);
        if (fault)
            return ct_arena_printf(arena, "mode %zu: %s:\n%s", i, fault, once.text.ptr);
    }
    return NULL;
}
