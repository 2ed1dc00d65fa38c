#include "rewrite/price.h"

#include "manifest/emit.h"
#include "rewrite/branches.h"

static ct_crd *build(const ct_plan *plan, ct_tree *tree, const ct_crd *crd) {
    ct_crd *after =
        ct_crd_build(tree->arena, ct_edits_intended(tree, plan->edits, crd->node), crd->legacy);
    after->document = crd->document;
    if (plan->changes_schemas)
        ct_crd_recompile(after, tree, crd);
    else
        ct_crd_share_rules(after, crd);
    return after;
}

/* After edits, another branch may be the one that limits must be judged by. */
static void count_largest_branch(ct_arena *arena, const ct_crd *after, ct_cost *cost) {
    const ct_node *node = ct_branches_largest(arena, after->node);
    ct_cost largest = ct_cost_of(arena, ct_crd_build(arena, node, after->legacy));
    cost->apply_bytes = largest.apply_bytes;
    cost->request_bytes = largest.request_bytes;
    cost->doc_bytes = largest.doc_bytes;
    if (largest.etcd_bytes > cost->etcd_bytes)
        cost->etcd_bytes = largest.etcd_bytes;
}

static void price_anew(ct_plan *plan, ct_tree *tree, const ct_crd *crd) {
    ct_crd *after = build(plan, tree, crd);
    ct_cost cost = ct_cost_of(tree->arena, after);
    int64_t cel_cost = plan->changes_schemas ? cost.cel_cost : crd->cost->cel_cost;
    if (crd->document->is_template && tree->irregular)
        count_largest_branch(tree->arena, after, &cost);
    if (crd->document->is_template) { /* what rendering adds to it stays */
        ct_cost written = ct_cost_of(tree->arena, crd);
        ct_cost_add(&cost, crd->cost, 1);
        ct_cost_add(&cost, &written, -1);
    }
    cost.source_bytes = crd->cost->source_bytes;
    cost.cel_cost = cel_cost;
    after->cost = CT_COPY(tree->arena, cost);
    plan->built = after;
    plan->equal_schemas = after->equal_schemas;
    plan->cost = cost;
}

/* Not if the server leaves an empty entry out, or may come to store the versions' schemas as one.
 */
static bool is_stored_as_written(const ct_crd *crd) {
    CT_EACH_VERSION(version, crd) {
        if (!version->schema || ct_version_stats(version)->omitted_bytes)
            return false;
    }
    return !crd->shared_schema && !ct_crd_schemas_may_be_equal(crd);
}

static bool can_subtract(const ct_plan *plan, const ct_tree *tree, const ct_crd *crd) {
    if (plan->changes_schemas || crd->document->is_template || tree->irregular || tree->aliases.len)
        return false;
    for (const ct_edit *edit = plan->edits.at; edit < plan->edits.at + plan->edits.len; edit++)
        if (!(edit->node->flags & CT_NODE_DOC) ||
            (edit->replacement && !ct_node_string(edit->replacement).len))
            return false;
    return is_stored_as_written(crd);
}

/* Adds what the marked edits take from a schema node and from all below it. */
static void add_saving(ct_doc_saving *saving, const ct_marks *marks, const ct_schema *schema,
                       bool is_hidden) {
    size_t left = schema->node->len;
    for (int i = 0; i < CT_DOC_KEYWORDS; i++) {
        const ct_node *doc = schema->docs[i];
        if (!doc || doc->mark < CT_MARK_REMOVED)
            continue;
        const ct_node *text = ct_marks_replacement(marks, doc);
        /* A comma goes with each entry, but for the last of its map. */
        saving->json_bytes += text ? ct_json_bytes(doc) - ct_json_bytes(text)
                                   : ct_json_entry_bytes(doc) + (--left > 0);
        if (i != CT_DESCRIPTION || doc->type != CT_STRING)
            continue;
        int64_t bytes = (int64_t)ct_node_length(doc) - (text ? (int64_t)ct_node_length(text) : 0);
        saving->description_bytes += bytes;
        saving->hidden_description_bytes += is_hidden ? bytes : 0;
    }
    is_hidden = is_hidden || (schema->first_child && ct_schema_hides_children(schema));
    for (const ct_schema *child = schema->first_child; child; child = child->next_sibling)
        if (child->node->mark != CT_MARK_NONE)
            add_saving(saving, marks, child, is_hidden);
}

static ct_cost subtract(const ct_plan *plan, ct_tree *tree, const ct_crd *crd) {
    ct_doc_saving *savings = CT_NEW_ARRAY(tree->arena, ct_doc_saving, (size_t)crd->cost->versions);
    ct_marks marks = ct_marks_set(tree, plan->edits);
    size_t index = 0;
    CT_EACH_VERSION(version, crd) {
        add_saving(&savings[index++], &marks, version->schema, false);
    }
    ct_marks_clear(&marks);
    return ct_cost_less_docs(crd, savings);
}

void ct_plan_price(ct_plan *plan, ct_tree *tree, const ct_crd *crd) {
    plan->built = NULL;
    plan->equal_schemas = crd->equal_schemas;
    if (!plan->edits.len)
        plan->cost = *crd->cost;
    else if (can_subtract(plan, tree, crd))
        plan->cost = subtract(plan, tree, crd);
    else
        price_anew(plan, tree, crd);
}

const ct_crd *ct_plan_after(const ct_plan *plan, ct_tree *tree, const ct_crd *crd) {
    if (plan->built || !plan->edits.len)
        return plan->built ? plan->built : crd;
    ct_crd *after = build(plan, tree, crd);
    after->cost = CT_COPY(tree->arena, plan->cost);
    return after;
}
