#include "crd/equal_schemas.h"

static const ct_node *selectable_fields(const ct_version *version) {
    const ct_node *fields = CT_GET(version->node, "selectableFields");
    return ct_node_count(fields) ? fields : NULL;
}

bool ct_crd_schemas_must_differ(const ct_crd *crd) {
    CT_EACH_VERSION(version, crd) {
        if (!ct_node_equal(selectable_fields(crd->versions), selectable_fields(version)))
            return true;
    }
    return crd->legacy;
}
