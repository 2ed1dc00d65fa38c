#include "rewrite/validation.h"

#include "base/table.h"
#include "loosen/stub.h"
#include "manifest/emit.h"
#include "rewrite/reshape.h"

/* Smaller subtrees repeat by chance, and are no less missed for it. */
enum { LEAST_REPEATED_NODES = 5 };

/* About what a node that only leads to others takes: a type, and one more keyword. */
enum { BARE_NODE_BYTES = 50 };

typedef struct ranking {
    ct_tree *tree;
    bool may_grow;
    ct_candidates candidates;
    /* Of the version in hand. */
    ct_loosenable loosenable;
    int *hinted;        /* by index: a rule's rank, or 0 */
    ct_table originals; /* a shape to the first of its shallowest fields */
} ranking;

/* Of a subtree, without documentation. */
typedef struct weight {
    int64_t hidden_nodes, hidden_bytes; /* from OpenAPI v2, by nodes within it */
    int64_t heap_saved, bytes_saved;    /* by the candidates so far */
} weight;

static int64_t bytes_of(const ct_schema *schema) {
    return ct_json_bytes(schema->node) - schema->doc_bytes;
}

/* What loosening frees once all documentation is gone. Its first object then hides all below it. */
static int64_t heap_saved(const ct_schema *schema, ct_schema_totals away, weight before,
                          bool is_hidden) {
    const ct_version *version = schema->version;
    ct_schema_totals lost = away;
    lost.hidden_nodes = away.nodes;
    lost.hidden_other_bytes = away.other_bytes;
    lost.shared_nodes =
        version->crd->equal_schemas && version != version->crd->versions ? away.nodes : 0;
    if (!is_hidden) {
        int64_t shown = 1;
        for (const ct_schema *inner = schema;
             inner->first_child && inner->first_child->link == CT_LINK_ITEMS;
             inner = inner->first_child)
            shown++;
        int64_t nodes_left = schema->nodes - away.nodes - shown;
        int64_t bytes_left = bytes_of(schema) - away.other_bytes - shown * BARE_NODE_BYTES;
        lost.hidden_nodes = before.hidden_nodes - nodes_left;
        lost.hidden_other_bytes =
            before.hidden_bytes - (nodes_left > 0 && bytes_left > 0 ? bytes_left : 0);
    }
    return ct_memory_heap_of_schemas(&lost, version->served);
}

/* By rank; then the deepest; then the largest. The same field of equal schemas gets the same one.
 */
static uint64_t priority_of(const ct_schema *schema, int rank, uint64_t path) {
    uint64_t shallow = schema->depth < 0xff ? 0xff - (uint64_t)schema->depth : 0;
    uint64_t small = schema->nodes < 0xffff ? 0xffff - (uint64_t)schema->nodes : 0;
    return (uint64_t)rank << 49 | shallow << 41 | small << 25 | (path & 0x1ffffff);
}

static uint64_t growth_of(ct_schema_totals away) {
    return away.other_bytes < 0 ? CT_PRIORITY_OF_GROWTH : 0;
}

static void add(ranking *r, ct_edit edit, uint64_t priority, int64_t bytes, int64_t heap) {
    ct_edits one = {CT_COPY(r->tree->arena, edit), 1, 1};
    CT_PUSH(r->tree->arena, r->candidates,
            (ct_candidate){.priority = priority, .bytes = bytes, .heap_bytes = heap, .edits = one});
}

static bool may_repeat(const ct_schema *schema) {
    return schema->link == CT_LINK_PROPERTY && schema->nodes >= LEAST_REPEATED_NODES;
}

static void find_originals(ranking *r, const ct_version *version) {
    ct_arena *arena = r->tree->arena;
    r->originals = (ct_table){0};
    CT_EACH_SCHEMA(schema, version) {
        if (!may_repeat(schema))
            continue;
        uint64_t shape = ct_schema_shape(schema);
        void **slot = ct_table_put(&r->originals, arena, ct_str_copy(arena, CT_BYTES(shape)));
        if (!*slot || ((const ct_schema *)*slot)->depth > schema->depth)
            *slot = (void *)schema;
    }
}

static int own_rank(const ranking *r, const ct_schema *schema) {
    if (ct_schema_is_top_field(schema, "status"))
        return CT_LOOSEN_STATUS;
    int hinted = r->hinted[ct_schema_index(schema)];
    uint64_t shape = may_repeat(schema) ? ct_schema_shape(schema) : 0;
    bool repeats = shape && ct_table_get(&r->originals, CT_BYTES(shape)) != schema;
    int rank = repeats ? CT_LOOSEN_REPEAT : CT_LOOSEN_FIELD;
    return hinted && hinted < rank ? hinted : rank;
}

/* Where a node lies, as far as its candidate depends on that. */
typedef struct place {
    int rank;
    uint64_t path; /* a hash */
    bool is_hidden;
    bool is_in_candidate;
} place;

static weight add_fields(ranking *r, const ct_schema *schema, place at) {
    int rank = own_rank(r, schema);
    at.rank = rank < at.rank ? rank : at.rank;
    at.path = ct_hash_mix(at.path, ct_str_hash(schema->name));
    bool hides = ct_schema_hides_children(schema);
    ct_schema_totals away;
    bool is_candidate = ct_loosenable_has(&r->loosenable, schema, &away) &&
                        (away.other_bytes >= 0 || (r->may_grow && !at.is_in_candidate));
    place within = {at.rank, at.path, at.is_hidden || hides, at.is_in_candidate || is_candidate};
    weight own = {0};
    for (const ct_schema *child = schema->first_child; child; child = child->next_sibling) {
        bool is_leaf = !child->first_child && !child->validations;
        weight inner = is_leaf ? (weight){0} : add_fields(r, child, within);
        own.hidden_nodes += hides ? child->nodes : inner.hidden_nodes;
        own.hidden_bytes += hides ? bytes_of(child) : inner.hidden_bytes;
        own.heap_saved += inner.heap_saved;
        own.bytes_saved += inner.bytes_saved;
    }
    if (!is_candidate)
        return own;
    int64_t heap = heap_saved(schema, away, own, at.is_hidden);
    add(r, ct_edit_loosen(CT_EDIT_LOOSEN_IF_ALLOWED, schema, "fit"),
        priority_of(schema, at.rank, at.path) | growth_of(away), away.other_bytes - own.bytes_saved,
        heap - own.heap_saved);
    own.bytes_saved = away.other_bytes;
    own.heap_saved = heap;
    return own;
}

/* A version that is like a served one must stay so. */
static bool is_unserved(const ct_version *version) {
    CT_EACH_VERSION(other, version->crd) {
        if (other->served && other->schema && other->schema->nodes == version->schema->nodes &&
            (other == version ||
             ct_schema_shape(other->schema) == ct_schema_shape(version->schema)))
            return false;
    }
    return true;
}

static bool add_stub(ranking *r, const ct_version *version, ct_protected protect) {
    ct_tree *tree = r->tree;
    const ct_schema *root = version->schema;
    if (ct_stub_verdict_of(tree->arena, version) != CT_STUB_WORTHWHILE)
        return false;
    /* Nothing can be in use through a version that is not served. */
    ct_loosenable unused = ct_loosenable_find(tree, version, (ct_protected){.keep = protect.keep});
    ct_edit edit = ct_edit_loosen(CT_EDIT_STUB, version->schema, "fit");
    ct_schema_totals away = ct_loosen(unused.loosener, NULL, root).away;
    if (unused.holds_protected[0] || (away.other_bytes < 0 && !r->may_grow) ||
        (tree->is_template && ct_plan_make(tree, version->crd, (ct_edits){&edit, 1, 1}).refusal))
        return false;
    add(r, edit,
        priority_of(root, CT_LOOSEN_UNSERVED - 1,
                    ct_str_hash(version->crd->name) + ct_schema_shape(root)) |
            growth_of(away),
        away.other_bytes, heap_saved(root, away, (weight){0}, false));
    return true;
}

/* These go before any validation, and the oldest first. False if the version is to stay. */
static bool add_drop(ranking *r, const ct_version *version, ct_edits drops) {
    ct_edit *edit = drops.at;
    while (edit < drops.at + drops.len && edit->node != version->node)
        edit++;
    const ct_crd *crd = version->crd;
    if (edit == drops.at + drops.len ||
        (r->tree->is_template && ct_plan_make(r->tree, crd, (ct_edits){edit, 1, 1}).refusal))
        return false;
    uint64_t newer = 0;
    CT_EACH_VERSION(other, crd) {
        newer += ct_version_compare(other->name, version->name) < 0;
    }
    ct_schema_totals totals = ct_cost_totals(version);
    totals.description_bytes = totals.hidden_description_bytes = 0;
    add(r, *edit, (0xffff - CT_MIN(newer, 0xffff)) << 25 | (ct_str_hash(crd->name) & 0x1ffffff),
        totals.other_bytes, ct_memory_heap_of_schemas(&totals, version->served));
    return true;
}

/* A hint about items or values is one about their field. */
static void take_hints(ranking *r, const ct_version *version, ct_edits hints) {
    r->hinted = CT_NEW_ARRAY(r->tree->arena, int, version->schema->nodes);
    for (const ct_edit *hint = hints.at; hint < hints.at + hints.len; hint++) {
        const ct_schema *schema = hint->schema;
        if (!ct_edit_loosens(hint) || schema->version != version || hint->rank <= 0)
            continue;
        while (schema->parent && schema->link != CT_LINK_PROPERTY)
            schema = schema->parent;
        int *rank = &r->hinted[ct_schema_index(schema)];
        *rank = *rank && *rank < hint->rank ? *rank : hint->rank;
    }
}

static int compare_priorities(const void *a, const void *b) {
    return CT_ORDER(((const ct_candidate *)a)->priority, ((const ct_candidate *)b)->priority);
}

/* Candidates of one priority go together. */
static void join_equals(ct_arena *arena, ct_candidates *candidates) {
    size_t left = 0;
    for (size_t i = 0; i < candidates->len; i++) {
        ct_candidate *last = left ? &candidates->at[left - 1] : NULL;
        if (!last || last->priority != candidates->at[i].priority) {
            candidates->at[left++] = candidates->at[i];
            continue;
        }
        last->heap_bytes += candidates->at[i].heap_bytes;
        CT_APPEND(arena, last->edits, candidates->at[i].edits);
    }
    candidates->len = left;
}

ct_candidates ct_validation_candidates(ct_tree *tree, const ct_crd *crd, unsigned allowed,
                                       ct_protected protect, ct_edits hints) {
    ranking r = {.tree = tree, .may_grow = allowed & CT_ALLOW_GROWTH};
    ct_edits drops = {0};
    if (allowed & CT_ALLOW_UNUSED_VERSIONS)
        ct_propose_unused_versions(tree->arena, crd, protect, &drops);
    CT_EACH_VERSION(version, crd) {
        if ((drops.len && add_drop(&r, version, drops)) || !version->schema ||
            (allowed & CT_ALLOW_STUB && add_stub(&r, version, protect)) ||
            !(allowed & CT_ALLOW_LOOSEN))
            continue;
        r.loosenable = ct_loosenable_find(tree, version, protect);
        take_hints(&r, version, hints);
        find_originals(&r, version);
        int rank = r.loosenable.is_unused ? CT_LOOSEN_UNUSED : CT_LOOSEN_FIELD;
        add_fields(&r, version->schema,
                   (place){is_unserved(version) ? CT_LOOSEN_UNSERVED : rank,
                           .path = ct_str_hash(crd->name)});
    }
    CT_SORT(r.candidates, compare_priorities);
    join_equals(tree->arena, &r.candidates);
    return r.candidates;
}
