/* The order in which `fit` gives up documentation. */
#include "rewrite/fit.h"

#include "base/table.h"
#include "manifest/emit.h"
#include "rewrite/docs.h"

static ct_str address_of(const ct_node *const *node) {
    return (ct_str){(const char *)node, sizeof *node};
}

static int own_rank(const ct_schema *schema, const ct_node *doc) {
    if (ct_str_has_nocase(ct_node_string(doc), "deprecat"))
        return CT_RANK_DEPRECATION;
    const ct_schema *top = schema;
    while (top->depth > 1 || (top->depth == 1 && top->link != CT_LINK_PROPERTY))
        top = top->parent;
    if (top->depth && ct_str_is(top->name, "status"))
        return CT_RANK_STATUS;
    bool named = schema->link == CT_LINK_PROPERTY || schema->link == CT_LINK_ROOT;
    return named && schema->depth <= (ct_str_is(top->name, "spec") ? 2U : 1U) ? CT_RANK_TOP
                                                                              : CT_RANK_FIELD;
}

/* By rank; then the deepest; then the longest, which keeps the most texts. The hash makes copies
 * of a text go together, which is the only way that they leave a compressed package. */
static uint64_t priority_of(const ct_schema *schema, const ct_node *doc, const ct_edit *hint) {
    int rank = own_rank(schema, doc);
    if (hint && hint->rank < rank && (rank < CT_RANK_TOP || hint->rank <= CT_RANK_UNREAD))
        rank = hint->rank > 0 ? hint->rank : 0;
    int64_t bytes = ct_json_bytes(doc);
    uint64_t shallow = schema->depth < 0xff ? 0xff - schema->depth : 0;
    uint64_t brief = bytes < 0xffff ? (uint64_t)(0xffff - bytes) : 0;
    return (uint64_t)rank << 48 | shallow << 40 | brief << 24 | (ct_node_hash(doc) & 0xffffff);
}

static int compare_units(const void *a, const void *b) {
    const ct_unit *x = a;
    const ct_unit *y = b;
    int order = CT_ORDER(x->priority, y->priority);
    return order ? order : CT_ORDER(y->edits.at[0].node->entry, x->edits.at[0].node->entry);
}

typedef struct ranking {
    ct_arena *arena;
    const ct_crd *crd;
    ct_table removable; /* node to its lowest hint, or to its plain removal */
    ct_table twins;
    CT_VEC(ct_unit *) units;
} ranking;

static void add(ranking *r, const ct_schema *schema, const ct_node *doc) {
    const ct_edit *edit = doc ? ct_table_get(&r->removable, address_of(&doc)) : NULL;
    if (!edit)
        return;
    /* Equal schemas must stay equal, so the same place in each is one unit. */
    void *own = NULL;
    void **slot = &own;
    if (r->crd->equal_schemas) {
        uint64_t *key = CT_NEW(r->arena, uint64_t);
        *key = ct_twin_key(r->crd, doc);
        slot = ct_table_put(&r->twins, r->arena, (ct_str){(const char *)key, sizeof *key});
    }
    if (!*slot) {
        *slot = CT_NEW(r->arena, ct_unit);
        CT_PUSH(r->arena, r->units, *slot);
    }
    ct_unit *unit = *slot;
    uint64_t priority = priority_of(schema, doc, edit->origin ? edit : NULL);
    unit->priority = priority > unit->priority ? priority : unit->priority;
    CT_PUSH(r->arena, unit->edits, *edit);
}

ct_units ct_fit_units(ct_tree *tree, const ct_crd *crd, ct_edits hints) {
    ranking r = {.arena = tree->arena, .crd = crd};
    ct_edits all = {0};
    ct_docs_propose(r.arena, crd, &CT_ALL_DOCS, &all);
    ct_arena before = *r.arena;
    ct_edits allowed = ct_plan_make(tree, crd, all).edits;
    for (all.len = 0; all.len < allowed.len; all.len++)
        all.at[all.len] = allowed.at[all.len];
    ct_arena_rewind(r.arena, &before);
    for (size_t i = 0; i < all.len; i++)
        *ct_table_put(&r.removable, r.arena, address_of(&all.at[i].node)) = &all.at[i];
    for (size_t i = 0; i < hints.len; i++) {
        const ct_edit *hint = &hints.at[i];
        ct_edit *known = ct_table_get(&r.removable, address_of(&hint->node));
        if (known && !hint->replacement && hint->class_ == CT_DOCS &&
            (!known->origin || hint->rank < known->rank))
            *known = *hint;
    }
    CT_EACH_VERSION(version, crd) {
        CT_EACH_SCHEMA(schema, version) {
            for (int i = 0; i < CT_DOC_KEYWORDS; i++)
                add(&r, schema, schema->docs[i]);
        }
    }
    ct_units units = {0};
    for (size_t i = 0; i < r.units.len; i++)
        CT_PUSH(r.arena, units, *r.units.at[i]);
    CT_SORT(units, compare_units);
    return units;
}
