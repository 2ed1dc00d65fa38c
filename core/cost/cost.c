#include "cost/cost.h"

#include "manifest/emit.h"

ct_load ct_cost_load(const ct_version *version) {
    const ct_schema_stats *tally = ct_version_stats(version);
    const ct_schema *root = version->schema;
    bool repeats = version->crd->equal_schemas && version != version->crd->versions;
    return (ct_load){.versions = 1,
                     .nodes = root ? root->nodes : 0,
                     .description_bytes = tally->description_bytes,
                     .other_bytes =
                         root ? ct_json_bytes(root->node) - root->doc_bytes - tally->omitted_bytes
                              : 0,
                     .cel_rules = tally->cel_rules,
                     .cel_nodes = tally->cel_nodes,
                     .cel_bytes = tally->cel_bytes,
                     .shared_nodes = root && repeats ? root->nodes : 0};
}

static void add_load(ct_load *sum, ct_load term) {
    sum->versions += term.versions;
    sum->nodes += term.nodes;
    sum->description_bytes += term.description_bytes;
    sum->other_bytes += term.other_bytes;
    sum->cel_rules += term.cel_rules;
    sum->cel_nodes += term.cel_nodes;
    sum->cel_bytes += term.cel_bytes;
    sum->shared_nodes += term.shared_nodes;
}

ct_cost ct_cost_of(ct_arena *arena, const ct_crd *crd) {
    ct_cost cost = {.apply_bytes = ct_cost_apply_bytes(crd),
                    .etcd_bytes = ct_cost_etcd_bytes(arena, crd),
                    .request_bytes = ct_json_bytes(crd->node) + 1};
    ct_shape shape = {0};
    const ct_version *holder = crd->versions;
    while (crd->shared_schema && !holder->schema)
        holder = holder->next;
    CT_EACH_VERSION(version, crd) {
        /* The server treats v1beta1's one schema as if each version had it. */
        bool borrows = crd->shared_schema && !version->schema;
        ct_load load = ct_cost_load(borrows ? holder : version);
        load.shared_nodes = borrows ? load.nodes : load.shared_nodes;
        add_load(version->served ? &shape.served : &shape.unserved, load);
        cost.schema_nodes += borrows ? 0 : load.nodes;
        cost.doc_bytes += version->schema ? version->schema->doc_bytes : 0;
    }

    cost.versions = shape.served.versions + shape.unserved.versions;
    cost.served_versions = shape.served.versions;
    cost.heap_bytes = ct_memory_heap(&shape);
    cost.openapi_v2_bytes = ct_memory_openapi_v2(&shape);
    return cost;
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
}
