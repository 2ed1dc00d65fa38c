#include "manifest/objects.h"

static ct_object identify(const ct_node *node) {
    return (ct_object){node, ct_node_string(CT_GET(node, "apiVersion")),
                       ct_node_string(CT_GET(node, "kind"))};
}

static void complain(ct_objects *objects, const ct_node *node, const char *complaint) {
    if (!objects->stray) {
        objects->stray = node;
        objects->complaint = complaint;
    }
}

static bool is_object(ct_objects *objects, ct_object object) {
    if (object.node->type == CT_SEQ)
        complain(objects, object.node, "kubectl rejects a bare list; wrap it in `kind: List`");
    else if (object.node->type != CT_MAP)
        complain(objects, object.node, "kubectl rejects this: it is not an object");
    else if (!object.kind.len)
        complain(objects, object.node, "kubectl rejects this object: it has no `kind`");
    return object.kind.len > 0;
}

ct_objects ct_objects_find(ct_arena *arena, const ct_node *root) {
    ct_objects objects = {0};
    ct_object whole = identify(root);
    if (ct_node_type(root) == CT_NULL || !is_object(&objects, whole))
        return objects;
    const ct_node *items = CT_GET(root, "items");
    if (!items) {
        CT_PUSH(arena, objects.list, whole);
        return objects;
    }
    if (items->type != CT_SEQ && items->type != CT_NULL) {
        complain(&objects, root, "kubectl rejects this object: its `items` is not a list");
        return objects;
    }
    whole.kind.len -= ct_str_ends(whole.kind, "List") ? 4 : 0;
    const ct_node *item = NULL;
    CT_EACH(item, items) {
        ct_object object = identify(item);
        if (item->type == CT_MAP && !object.kind.len && !object.api_version.len)
            object = (ct_object){item, whole.api_version, whole.kind};
        if (ct_node_type(CT_GET(item, "items")) == CT_SEQ)
            complain(&objects, item, "kubectl rejects a list inside a list");
        else if (is_object(&objects, object))
            CT_PUSH(arena, objects.list, object);
    }
    return objects;
}

bool ct_objects_meant_as_manifest(const ct_node *stray) {
    ct_object first = identify(stray->type == CT_SEQ ? ct_node_at(stray, 0) : stray);
    return stray->parent || (first.api_version.len && first.kind.len) ||
           ct_str_starts(first.api_version, "apiextensions.k8s.io/");
}

/* The second entry of that key, or NULL. */
static const ct_node *repeated(const ct_node *map, const char *key) {
    ct_written written = ct_node_type(map) == CT_MAP ? ct_node_written(map) : (ct_written){0};
    for (size_t i = 0, count = 0; i < written.count; i++)
        if (ct_str_is(ct_node_key(written.entries[i]), key) && count++)
            return written.entries[i];
    return NULL;
}

const ct_node *ct_second_object(const ct_node *root) {
    return repeated(root, "kind") ? repeated(root, "apiVersion") : NULL;
}

ct_str ct_api_group(ct_str api_version, ct_str *version) {
    ct_str group = ct_str_has(api_version, "/") ? ct_str_cut(&api_version, '/') : CT_STR("");
    if (version)
        *version = api_version;
    return group;
}

ct_str ct_kind_key(ct_arena *arena, ct_str group, ct_str kind) {
    char *key = ct_arena_take(arena, group.len + 1 + kind.len);
    memcpy(key, group.ptr, group.len);
    key[group.len] = '/';
    memcpy(key + group.len + 1, kind.ptr, kind.len);
    return (ct_str){key, group.len + 1 + kind.len};
}

bool ct_object_is_sent(const ct_node *map) {
    const ct_node *list = map->parent;
    bool is_item = list && list->parent && !list->parent->parent && list->type == CT_SEQ &&
                   ct_str_is(ct_node_key(list), "items");
    return CT_GET(map, "metadata") && (!list || is_item);
}

bool ct_object_is_saved(const ct_node *object) {
    const ct_node *metadata = CT_GET(object, "metadata");
    return !ct_node_is_empty(CT_GET(metadata, "uid")) ||
           !ct_node_is_empty(CT_GET(metadata, "resourceVersion"));
}
