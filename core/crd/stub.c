#include "crd/stub.h"

#include "crd/skeleton.h"
#include "manifest/emit.h"

bool ct_version_is_stub(ct_arena *arena, const ct_version *version) {
    const ct_schema *schema = version->schema;
    if (!schema || schema->validations ||
        !ct_node_is_true(CT_GET(schema->node, "x-kubernetes-preserve-unknown-fields")))
        return false;
    return schema->nodes == 1 || ct_node_equal(schema->node, ct_skeleton_of(arena, schema->node));
}

ct_stub_verdict ct_stub_verdict_of(ct_arena *arena, const ct_version *version) {
    const ct_schema *schema = version->schema;
    const ct_crd *crd = version->crd;
    if (version->served || !schema || crd->fragment || crd->shared_schema ||
        ct_version_is_stub(arena, version))
        return CT_STUB_NOTHING_TO_DO;
    if (version->storage)
        return CT_STUB_IS_STORAGE;
    if (ct_json_bytes(schema->node) <= ct_json_bytes(ct_skeleton_of(arena, schema->node)))
        return CT_STUB_NOTHING_TO_DO;
    return crd->equal_schemas ? CT_STUB_EQUAL_SCHEMAS : CT_STUB_WORTHWHILE;
}
