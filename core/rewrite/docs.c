#include "rewrite/docs.h"

#include "manifest/emit.h"
#include "rewrite/branches.h"

static void shorten(ct_arena *arena, const ct_node *description, size_t characters,
                    ct_edits *edits) {
    ct_str text = ct_node_string(description);
    if (ct_utf8_count(text) <= characters)
        return;
    ct_str start = ct_sentences_within(text, characters);
    ct_edit removal = {.node = description, .class_ = CT_DOCS};
    CT_PUSH(arena, *edits,
            start.len ? ct_edit_set_text(arena, description, start, CT_DOCS) : removal);
}

static inline void propose(ct_arena *arena, const ct_schema *schema, const ct_docs_request *request,
                           ct_edits *edits) {
    if ((request->only.len && !ct_fields_cover(&request->only, schema)) ||
        schema->depth <= request->keep_depth)
        return;
    if (request->max_length >= 0) {
        shorten(arena, schema->docs[CT_DESCRIPTION], (size_t)request->max_length, edits);
        return;
    }
    for (int i = 0; i < CT_DOC_KEYWORDS; i++)
        if (schema->docs[i])
            CT_PUSH(arena, *edits, (ct_edit){.node = schema->docs[i], .class_ = CT_DOCS});
}

void ct_docs_propose(ct_arena *arena, const ct_crd *crd, const ct_docs_request *request,
                     ct_edits *edits) {
    CT_EACH_SCHEMA_OF_CRD(schema, crd) {
        propose(arena, schema, request, edits);
    }
    ct_other_branches others = ct_branches_find(arena, crd);
    for (size_t i = 0; i < others.schemas.len; i++)
        propose(arena, others.schemas.at[i], request, edits);
}

static const char *protect(const ct_node *doc, const ct_keep *keep, bool covered) {
    /* Entries of the same key go with it, and in a template those are other branches' texts. */
    ct_written written = ct_node_written(doc->parent);
    for (size_t entry = 0; !covered && entry <= written.count; entry++) {
        const ct_node *twin = entry ? written.entries[entry - 1] : doc;
        if (entry && (twin == doc || !ct_str_equal(ct_node_key(twin), ct_node_key(doc))))
            continue;
        for (size_t i = 0; !covered && i < keep->patterns.len; i++) {
            ct_match match = ct_json_match(keep->patterns.at[i].pattern, twin);
            if (match == CT_MATCH_GAVE_UP)
                return ct_pattern_complaint(keep->patterns.at[i].pattern);
            covered = match == CT_MATCH;
            if (covered &&
                !atomic_load_explicit(&keep->patterns.at[i].matched, memory_order_relaxed))
                keep->patterns.at[i].matched = true;
        }
    }
    ct_node_mutable(doc)->flags |= covered ? CT_NODE_KEPT : 0;
    return NULL;
}

static const char *protect_schema(const ct_schema *schema, const ct_keep *keep,
                                  const ct_node **at) {
    bool covered = ct_fields_cover(&keep->fields, schema);
    for (int i = 0; i < CT_DOC_KEYWORDS; i++) {
        *at = schema->docs[i];
        const char *complaint = *at ? protect(*at, keep, covered) : NULL;
        if (complaint)
            return complaint;
    }
    return NULL;
}

const char *ct_docs_protect(const ct_crd *crd, const ct_keep *keep, const ct_node **at) {
    if (!keep->fields.len && !keep->patterns.len)
        return NULL;
    const char *complaint = NULL;
    CT_EACH_SCHEMA_OF_CRD(schema, crd) {
        if ((complaint = protect_schema(schema, keep, at)))
            return complaint;
    }
    ct_arena scratch = {0};
    ct_other_branches others = ct_branches_find(&scratch, crd);
    for (size_t i = 0; i < others.schemas.len && !complaint; i++)
        complaint = protect_schema(others.schemas.at[i], keep, at);
    ct_arena_free(&scratch);
    return complaint;
}
