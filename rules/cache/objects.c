#include "objects.h"

ct_str ct_known_string(const ct_host *h, const ct_node *map, const char *key) {
    const ct_node *value = h->get(map, ct_str_of(key));
    return h->type(value) == CT_STRING && !h->is_dynamic(value) ? h->text(value) : CT_STR("");
}

static ct_object identify(const ct_host *h, const ct_node *node) {
    return (ct_object){node, ct_known_string(h, node, "apiVersion"),
                       ct_known_string(h, node, "kind")};
}

static bool is_wanted(const ct_object *object) {
    return object->kind.len && !ct_str_is(object->kind, "CustomResourceDefinition");
}

void ct_objects_visit(const ct_host *h, ct_run *run, const ct_document *document,
                      ct_object_visit *visit) {
    ct_object root = identify(h, document->root);
    if (!root.kind.len)
        return;
    const ct_node *items = h->get(root.node, CT_STR("items"));
    if (!items && is_wanted(&root))
        visit(h, run, &root);
    if (h->type(items) != CT_SEQ)
        return;
    root.kind.len -= ct_str_ends(root.kind, "List") ? strlen("List") : 0;
    for (size_t i = 0; i < h->count(items); i++) {
        ct_object item = identify(h, h->at(items, i));
        if (!item.kind.len && !item.api_version.len)
            item = (ct_object){item.node, root.api_version, root.kind};
        if (is_wanted(&item))
            visit(h, run, &item);
    }
}
