#include "cost/cost.h"

#include "cel/rules.h"
#include "manifest/emit.h"

/* v1beta1 may declare subresources once, for all versions. */
static bool has_status(const ct_version *version) {
    const ct_node *own = CT_GET(version->node, "subresources");
    const ct_node *all = version->crd->legacy ? CT_GET(version->crd->spec, "subresources") : NULL;
    return ct_node_type(CT_GET(own ? own : all, "status")) == CT_MAP;
}

ct_schema_totals ct_cost_totals(const ct_version *version) {
    ct_schema_totals totals = *ct_version_stats(version);
    const ct_schema *root = version->schema;
    bool repeats = version->crd->equal_schemas && version != version->crd->versions;
    totals.versions = 1;
    totals.status_versions = has_status(version);
    totals.nodes = root ? root->nodes : 0;
    totals.other_bytes =
        root ? ct_json_bytes(root->node) - root->doc_bytes - totals.omitted_bytes : 0;
    totals.shared_nodes = repeats ? totals.nodes : 0;
    return totals;
}

void ct_totals_add(ct_schema_totals *sum, ct_schema_totals term) {
    sum->versions += term.versions;
    sum->status_versions += term.status_versions;
    sum->nodes += term.nodes;
    sum->description_bytes += term.description_bytes;
    sum->other_bytes += term.other_bytes;
    sum->cel_rules += term.cel_rules;
    sum->cel_nodes += term.cel_nodes;
    sum->cel_bytes += term.cel_bytes;
    sum->shared_nodes += term.shared_nodes;
    sum->hidden_nodes += term.hidden_nodes;
    sum->hidden_description_bytes += term.hidden_description_bytes;
    sum->hidden_other_bytes += term.hidden_other_bytes;
}

int64_t ct_cost_cel(const ct_version *version) {
    const ct_cel_rules *rules = ct_version_rules(version);
    if (!rules || !rules->is_priced)
        return rules ? CT_CEL_UNPRICED : 0;
    return rules->total > INT64_MAX ? INT64_MAX : (int64_t)rules->total;
}

int64_t ct_cost_dearer(int64_t a, int64_t b) {
    if (a == CT_CEL_UNPRICED || b == CT_CEL_UNPRICED)
        return CT_CEL_UNPRICED;
    return a > b ? a : b;
}

/* Sets the figures that follow from the schemas, less the savings if there are any. */
static void price_schemas(ct_cost *cost, const ct_crd *crd, const ct_doc_saving *savings) {
    ct_crd_totals all = {0};
    const ct_version *holder = crd->versions;
    while (crd->shared_schema && !holder->schema)
        holder = holder->next;
    cost->schema_nodes = cost->doc_bytes = 0;
    CT_EACH_VERSION(version, crd) {
        ct_doc_saving saved = savings ? *savings++ : (ct_doc_saving){0};
        /* The server treats v1beta1's one schema as if each version had it. */
        bool borrows = crd->shared_schema && !version->schema;
        ct_schema_totals totals = ct_cost_totals(borrows ? holder : version);
        totals.shared_nodes = borrows ? totals.nodes : totals.shared_nodes;
        totals.status_versions = borrows ? has_status(version) : totals.status_versions;
        totals.description_bytes -= saved.description_bytes;
        totals.hidden_description_bytes -= saved.hidden_description_bytes;
        ct_totals_add(version->served ? &all.served : &all.unserved, totals);
        cost->schema_nodes += borrows ? 0 : totals.nodes;
        cost->doc_bytes += version->schema ? version->schema->doc_bytes - saved.json_bytes : 0;
    }
    cost->versions = all.served.versions + all.unserved.versions;
    cost->served_versions = all.served.versions;
    cost->heap_bytes = ct_memory_heap(&all);
    cost->openapi_v2_bytes = ct_memory_openapi_v2(&all);
}

ct_cost ct_cost_of(ct_arena *arena, const ct_crd *crd) {
    ct_cost cost = {.apply_bytes = ct_cost_apply_bytes(crd),
                    .etcd_bytes = ct_cost_etcd_bytes(arena, crd),
                    .request_bytes = ct_json_bytes(crd->node) + 1};
    CT_EACH_VERSION(version, crd) {
        cost.cel_cost = ct_cost_dearer(cost.cel_cost, ct_cost_cel(version));
    }
    price_schemas(&cost, crd, NULL);
    return cost;
}

ct_cost ct_cost_less_docs(const ct_crd *crd, const ct_doc_saving *savings) {
    ct_cost cost = *crd->cost;
    price_schemas(&cost, crd, savings);
    int64_t saved = crd->cost->doc_bytes - cost.doc_bytes;
    cost.apply_bytes -= saved;
    cost.etcd_bytes -= saved;
    cost.request_bytes -= saved;
    return cost;
}

static int64_t count_maps(const ct_node *node) {
    int64_t maps = node->type == CT_MAP;
    for (size_t i = 0; i < ct_node_count(node); i++)
        maps += count_maps(node->kids[i]);
    return maps;
}

int64_t ct_cost_definition_heap(const ct_node *object) {
    return ct_memory_heap_of_definition(ct_json_bytes(object), count_maps(object));
}

void ct_cost_add(ct_cost *sum, const ct_cost *term, int sign) {
    sum->source_bytes += sign * term->source_bytes;
    sum->apply_bytes += sign * term->apply_bytes;
    sum->etcd_bytes += sign * term->etcd_bytes;
    sum->doc_bytes += sign * term->doc_bytes;
    sum->schema_nodes += sign * term->schema_nodes;
    sum->versions += sign * term->versions;
    sum->served_versions += sign * term->served_versions;
    sum->heap_bytes += sign * term->heap_bytes;
    sum->request_bytes += sign * term->request_bytes;
    sum->openapi_v2_bytes += sign * term->openapi_v2_bytes;
    int64_t dearer = ct_cost_dearer(sum->cel_cost, term->cel_cost);
    sum->cel_cost = sign > 0 || dearer == CT_CEL_UNPRICED ? dearer : sum->cel_cost - term->cel_cost;
}
