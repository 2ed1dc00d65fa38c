#include "loosen/stub.h"

#include "loosen/loosen.h"

bool ct_version_is_stub(ct_arena *arena, const ct_version *version) {
    const ct_schema *root = version->schema;
    if (!root || root->validations || !CT_IS_SET(root->node, PRESERVE))
        return false;
    if (root->nodes == 1)
        return true;
    ct_loosening loosening = ct_loosen(ct_loosener_new(arena, version), arena, root);
    return !loosening.removed.len && !loosening.opened.len;
}

ct_stub_verdict ct_stub_verdict_of(ct_arena *arena, const ct_version *version) {
    const ct_schema *root = version->schema;
    if (version->served || !root || ct_loosen_root_obstacle(version) ||
        ct_version_is_stub(arena, version))
        return CT_STUB_NOTHING_TO_DO;
    if (version->storage)
        return CT_STUB_IS_STORAGE;
    /* Memory follows nodes and rules, and the limits follow bytes. */
    ct_schema_totals away = ct_loosen(ct_loosener_new(arena, version), NULL, root).away;
    if (!away.nodes && !away.cel_rules && away.other_bytes + root->doc_bytes <= 0)
        return CT_STUB_NOTHING_TO_DO;
    return version->crd->equal_schemas ? CT_STUB_EQUAL_SCHEMAS : CT_STUB_WORTHWHILE;
}
