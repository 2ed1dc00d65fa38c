#include "crd/stub.h"

#include "crd/collapse.h"
#include "manifest/emit.h"

static bool is_stub(const ct_schema *schema) {
    return schema->nodes == 1 && !schema->validations &&
           ct_node_is_true(CT_GET(schema->node, "x-kubernetes-preserve-unknown-fields"));
}

ct_stub_verdict ct_stub_verdict_of(ct_arena *arena, const ct_version *version) {
    (void)arena;
    const ct_schema *schema = version->schema;
    const ct_crd *crd = version->crd;
    if (version->served || !schema || ct_collapse_is_done(schema))
        return CT_STUB_NOTHING_TO_DO;
    if (version->storage)
        return CT_STUB_IS_STORAGE;
    if (crd->equal_schemas)
        return CT_STUB_EQUAL_SCHEMAS;
    if (crd->fragment || crd->shared_schema || is_stub(schema) ||
        ct_json_bytes(schema->node) <= (int64_t)ct_collapse_json(schema).len)
        return CT_STUB_NOTHING_TO_DO;
    return CT_STUB_WORTHWHILE;
}
