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

const char *ct_crd_schemas_refusal(const ct_crd *crd) {
    if (!crd->versions || !crd->versions->next)
        return NULL;
    if (crd->legacy)
        return crd->equal_schemas ? "all versions' schemas are equal, which v1beta1 forbids" : NULL;
    bool must_differ = ct_crd_schemas_must_differ(crd);
    if (crd->equal_schemas && must_differ)
        return "all versions' schemas are equal while their selectableFields are not";
    if (!crd->equal_schemas && !must_differ && selectable_fields(crd->versions))
        return "all versions' selectableFields are equal while their schemas are not";
    return NULL;
}
