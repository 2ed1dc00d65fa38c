#include "rewrite/candidates.h"

#include "base/table.h"
#include "manifest/emit.h"
#include "rewrite/branches.h"
#include "rewrite/docs.h"

static int own_rank(const ct_schema *schema, const ct_node *doc) {
    if (ct_str_has_nocase(ct_node_string(doc), "deprecat"))
        return CT_RANK_DEPRECATION;
    const ct_schema *top = schema;
    while (top->depth > 1 || (top->depth == 1 && top->link != CT_LINK_PROPERTY))
        top = top->parent;
    if (top->depth && ct_str_is(top->name, "status"))
        return CT_RANK_STATUS;
    bool named = schema->link == CT_LINK_PROPERTY || schema->link == CT_LINK_ROOT;
    uint32_t top_depth = ct_str_is(top->name, "spec") ? 2 : 1;
    return named && schema->depth <= top_depth ? CT_RANK_TOP : CT_RANK_FIELD;
}

/* A rule may lower a rank. That of the most missed texts falls only if nobody can read them. */
static int rank_of(const ct_schema *schema, const ct_edit *edit) {
    int rank = own_rank(schema, edit->node);
    if (!edit->origin || edit->rank >= rank || (rank >= CT_RANK_TOP && edit->rank > CT_RANK_UNREAD))
        return rank;
    return edit->rank > 0 ? edit->rank : 0;
}

/* By rank; then shorter texts before removals; then the deepest; then the longest, which keeps the
 * most texts. The hash makes copies of a text go together, which is the only way that they leave a
 * compressed package. */
static uint64_t priority_of(const ct_schema *schema, const ct_edit *edit) {
    int64_t bytes = ct_json_bytes(edit->node);
    uint64_t removes = !edit->replacement;
    uint64_t shallow = schema->depth < 0xff ? 0xff - (uint64_t)schema->depth : 0;
    uint64_t brief = bytes < 0xffff ? (uint64_t)(0xffff - bytes) : 0;
    return (uint64_t)rank_of(schema, edit) << 49 | removes << 48 | shallow << 40 | brief << 24 |
           (ct_node_hash(edit->node) & 0xffffff);
}

static int compare_candidates(const void *a, const void *b) {
    const ct_candidate *x = a;
    const ct_candidate *y = b;
    int order = CT_ORDER(x->priority, y->priority);
    return order ? order : CT_ORDER(y->edits.at[0].node->entry, x->edits.at[0].node->entry);
}

typedef struct ranking {
    ct_arena *arena;
    const ct_crd *crd;
    ct_table removals, shortenings; /* from a node of documentation to its ct_edit */
    ct_table twins;                 /* from a place in equal schemas to its candidate */
    CT_VEC(ct_candidate *) candidates;
    ct_other_branches others;
    bool is_hidden; /* from OpenAPI v2: the node in hand */
    ct_table
        by_field; /* if there are such: from a field's keyword to the candidate that removes it */
} ranking;

/* Equal schemas must stay equal, so the same edit in each of them joins one candidate. */
static ct_candidate *candidate_for(ranking *r, const ct_edit *edit) {
    uint64_t key = r->crd->equal_schemas
                       ? ct_twin_key(r->crd, edit->node) + ct_node_hash(edit->replacement)
                       : 0;
    ct_candidate *candidate = r->crd->equal_schemas
                                  ? CT_ENTRY(&r->twins, r->arena, CT_BYTES(key), ct_candidate)
                                  : CT_NEW(r->arena, ct_candidate);
    if (!candidate->edits.len)
        CT_PUSH(r->arena, r->candidates, candidate);
    return candidate;
}

static ct_candidate *add_edit(ranking *r, const ct_edit *edit, uint64_t priority, int64_t bytes) {
    ct_candidate *candidate = candidate_for(r, edit);
    candidate->priority = priority > candidate->priority ? priority : candidate->priority;
    candidate->bytes = bytes;
    CT_PUSH(r->arena, candidate->edits, *edit);
    return candidate;
}

static void **field_slot(ranking *r, const ct_schema *schema, const ct_node *doc) {
    const char *key = ct_arena_printf(r->arena, "%.*s %s", CT_FMT(ct_node_key(doc)),
                                      ct_schema_path(r->arena, schema));
    return ct_table_put(&r->by_field, r->arena, ct_str_of(key));
}

/* Documentation of another branch goes when that of the same field does in the largest. It counts
 * for no bytes, since only an exact price tells which branch is then the largest. */
static void add_other_branch(ranking *r, const ct_schema *schema, const ct_node *doc) {
    const ct_edit *removal = ct_table_get(&r->removals, ct_node_address(&doc));
    if (!removal)
        return;
    const ct_candidate *twin = *field_slot(r, schema, doc);
    ct_candidate *candidate = CT_NEW(r->arena, ct_candidate);
    bool is_notice = own_rank(schema, doc) == CT_RANK_DEPRECATION;
    candidate->priority = twin && !is_notice ? twin->priority : priority_of(schema, removal);
    CT_PUSH(r->arena, candidate->edits, *removal);
    CT_PUSH(r->arena, r->candidates, candidate);
}

static int64_t heap_of(const ranking *r, const ct_schema *schema, const ct_node *doc,
                       size_t text_bytes) {
    int64_t bytes = doc == schema->docs[CT_DESCRIPTION] ? (int64_t)text_bytes : 0;
    ct_schema_totals totals = {.description_bytes = bytes,
                               .hidden_description_bytes = r->is_hidden ? bytes : 0};
    return ct_memory_heap_of_schemas(&totals, schema->version->served);
}

static void add_edits_of(ranking *r, const ct_schema *schema, const ct_node *doc) {
    const ct_edit *removal = ct_table_get(&r->removals, ct_node_address(&doc));
    const ct_edit *shortening = ct_table_get(&r->shortenings, ct_node_address(&doc));
    uint64_t priority = removal ? priority_of(schema, removal) : UINT64_MAX;
    int64_t saved = 0;
    size_t text_bytes = ct_node_string(doc).len;
    if (shortening && priority_of(schema, shortening) < priority) {
        saved = ct_json_bytes(doc) - ct_json_bytes(shortening->replacement);
        size_t left = ct_node_string(shortening->replacement).len;
        add_edit(r, shortening, priority_of(schema, shortening), saved)->heap_bytes +=
            heap_of(r, schema, doc, text_bytes - left);
        text_bytes = left;
    }
    if (!removal)
        return;
    ct_candidate *candidate = add_edit(r, removal, priority, ct_json_entry_bytes(doc) + 1 - saved);
    candidate->heap_bytes += heap_of(r, schema, doc, text_bytes);
    if (!r->others.schemas.len)
        return;
    void **latest = field_slot(r, schema, doc); /* of the versions that have the field */
    if (!*latest || ((const ct_candidate *)*latest)->priority < priority)
        *latest = candidate;
}

/* The edits that a plan would take, by their nodes. Of several for a node, the lowest rank counts.
 */
static ct_table allowed_edits(ct_tree *tree, const ct_crd *crd, ct_edits edits) {
    ct_table by_node = {0};
    if (!edits.len)
        return by_node;
    ct_arena before = *tree->arena;
    ct_edits allowed = ct_plan_make(tree, crd, edits).edits;
    for (edits.len = 0; edits.len < allowed.len; edits.len++)
        edits.at[edits.len] = allowed.at[edits.len];
    ct_arena_rewind(tree->arena, &before);
    for (ct_edit *edit = edits.at; edit < edits.at + edits.len; edit++) {
        void **slot = ct_table_put(&by_node, tree->arena, ct_node_address(&edit->node));
        if (!*slot || edit->rank < ((const ct_edit *)*slot)->rank)
            *slot = edit;
    }
    return by_node;
}

static bool shortens_docs(const ct_edit *edit) {
    return edit->class_ == CT_DOCS && edit->node->flags & CT_NODE_DOC &&
           edit->node->type == CT_STRING && ct_node_type(edit->replacement) == CT_STRING &&
           ct_json_bytes(edit->replacement) < ct_json_bytes(edit->node);
}

static void take_hints(ranking *r, ct_tree *tree, ct_edits hints) {
    ct_edits shortenings = {0};
    for (size_t i = 0; i < hints.len; i++) {
        const ct_edit *hint = &hints.at[i];
        if (shortens_docs(hint))
            CT_PUSH(r->arena, shortenings, *hint);
        if (hint->replacement || hint->class_ != CT_DOCS)
            continue;
        ct_edit *removal = ct_table_get(&r->removals, ct_node_address(&hint->node));
        if (removal && (!removal->origin || hint->rank < removal->rank))
            *removal = *hint;
    }
    r->shortenings = allowed_edits(tree, r->crd, shortenings);
}

ct_candidates ct_fit_candidates(ct_tree *tree, const ct_crd *crd, ct_edits hints) {
    ranking r = {.arena = tree->arena, .crd = crd, .others = ct_branches_find(tree->arena, crd)};
    ct_edits all = {0};
    ct_docs_propose(r.arena, crd, &CT_ALL_DOCS, &all);
    r.removals = allowed_edits(tree, crd, all);
    take_hints(&r, tree, hints);
    CT_EACH_VERSION(version, crd) {
        size_t hidden_until = 0;
        CT_EACH_SCHEMA(schema, version) {
            r.is_hidden = ct_schema_index(schema) < hidden_until;
            if (!r.is_hidden && schema->first_child && ct_schema_hides_children(schema))
                hidden_until = ct_schema_index(schema) + schema->nodes;
            for (int i = 0; i < CT_DOC_KEYWORDS; i++)
                if (schema->docs[i])
                    add_edits_of(&r, schema, schema->docs[i]);
        }
    }
    for (size_t i = 0; i < r.others.schemas.len; i++)
        for (int j = 0; j < CT_DOC_KEYWORDS; j++)
            add_other_branch(&r, r.others.schemas.at[i], r.others.schemas.at[i]->docs[j]);
    ct_candidates candidates = {0};
    for (size_t i = 0; i < r.candidates.len; i++)
        CT_PUSH(r.arena, candidates, *r.candidates.at[i]);
    CT_SORT(candidates, compare_candidates);
    return candidates;
}
