/* Client-side apply stores the whole object, as one line of JSON, in an annotation. The server
 * limits the sum of all annotations' keys and values. */
#include "cost/cost.h"

#include "cost/sizer.h"

int64_t ct_cost_apply_bytes(const ct_crd *crd) {
    const ct_node *metadata = CT_GET(crd->node, "metadata");
    const ct_node *annotations = CT_GET(metadata, "annotations");
    const ct_node *entry = NULL;

    /* kubectl clears the namespace of what is cluster-scoped, and always writes `annotations`. */
    ct_sizer meta = {0};
    CT_EACH(entry, metadata) {
        if (entry != annotations && !ct_str_is(ct_node_key(entry), "namespace"))
            ct_sizer_copy(&meta, entry);
    }
    ct_sizer_add(&meta, "annotations", ct_sizer_total(ct_sizer_of_strings(annotations)));

    ct_sizer object = {0};
    CT_EACH(entry, crd->node) {
        if (entry != metadata)
            ct_sizer_copy(&object, entry);
    }
    ct_sizer_add(&object, "metadata", ct_sizer_total(meta));
    if (!CT_GET(crd->node, "kind")) { /* the item of a typed list */
        ct_sizer_add_text(&object, "kind", "CustomResourceDefinition");
        ct_sizer_add_text(&object, "apiVersion",
                          crd->legacy ? "apiextensions.k8s.io/v1beta1" : "apiextensions.k8s.io/v1");
    }

    int64_t bytes = (int64_t)strlen(CT_LAST_APPLIED) + ct_sizer_total(object) + 1;
    CT_EACH(entry, annotations) {
        if (!ct_str_is(ct_node_key(entry), CT_LAST_APPLIED))
            bytes += (int64_t)(entry->key_len + ct_node_string(entry).len);
    }
    return bytes;
}
