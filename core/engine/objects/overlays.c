#include "engine/objects/overlays.h"

#include "engine/objects/catalog.h"
#include "manifest/build.h"
#include "schema/time.h"

static void add_once(ct_arena *arena, ct_kustomizations *list, const ct_kustomization *one) {
    for (size_t i = 0; i < list->len; i++)
        if (list->at[i] == one)
            return;
    CT_PUSH(arena, *list, one);
}

static ct_kustomizations users_of(const ct_overlays *overlays, const char *path) {
    const ct_kustomizations *users = path ? ct_table_get(&overlays->users, ct_str_of(path)) : NULL;
    return users ? *users : (ct_kustomizations){0};
}

/* One that no kustomization here lists may be used by any, as through Flux. */
static bool may_be_used(const ct_overlays *overlays, const ct_kustomization *component,
                        ct_kustomizations by) {
    ct_kustomizations users = users_of(overlays, component->folder);
    for (size_t i = 0; i < users.len; i++)
        for (size_t k = 0; k < by.len; k++)
            if (users.at[i] == by.at[k])
                return true;
    return !users.len;
}

ct_kustomizations ct_overlays_over(const ct_overlays *overlays, ct_arena *scratch,
                                   const char *file) {
    ct_kustomizations over = {0};
    for (const char *folder = file; overlays->has_deployments && folder && strlen(folder) > 1;) {
        ct_kustomizations users = users_of(overlays, folder = ct_path_folder(scratch, folder));
        for (size_t i = 0; i < users.len; i++)
            if (users.at[i]->is_deployment)
                add_once(scratch, &over, users.at[i]);
    }
    for (size_t next = 0; next <= over.len; next++) {
        if (next && over.at[next - 1]->is_deployment)
            continue;
        ct_kustomizations users = users_of(overlays, next ? over.at[next - 1]->folder : file);
        for (size_t i = 0; i < users.len; i++)
            add_once(scratch, &over, users.at[i]);
    }
    for (size_t i = 0; over.len && i < overlays->components.len; i++)
        if (may_be_used(overlays, overlays->components.at[i], over))
            add_once(scratch, &over, overlays->components.at[i]);
    return over;
}

static bool names_field(ct_str text, const char *field) {
    return ct_str_has(text, strrchr(field, '.') ? strrchr(field, '.') + 1 : field);
}

static bool renames(const ct_kustomization *by) {
    return by->name_prefix.len || by->name_suffix.len;
}

/* An overlay knows an object by the name that its base has given it. */
static bool is_target(const ct_overlay_edit *edit, const ct_object *object, bool is_renamed) {
    ct_str name = ct_node_string(CT_GET(CT_GET(object->node, "metadata"), "name"));
    if (edit->is_opaque)
        return ct_str_find(edit->text, object->kind) != NULL;
    return (!edit->group.len ||
            ct_str_equal(edit->group, ct_api_group(object->api_version, NULL))) &&
           (!edit->kind.len || ct_str_equal(edit->kind, object->kind)) &&
           (!edit->name.len || ct_str_equal(edit->name, name) ||
            (is_renamed && ct_str_find(edit->name, name)));
}

bool ct_overlays_may_set(ct_kustomizations over, const ct_object *object, const char *field) {
    bool is_renamed = false;
    for (size_t i = 0; i < over.len; i++)
        is_renamed |= renames(over.at[i]);
    for (size_t i = 0; i < over.len; i++) {
        for (size_t k = 0; k < over.at[i]->edits.len; k++) {
            const ct_overlay_edit *edit = &over.at[i]->edits.at[k];
            /* These may take the object out of the build, or give it another version. */
            if (is_target(edit, object, is_renamed) &&
                (names_field(edit->text, field) ||
                 ct_str_any(edit->text, ct_str_has,
                            CT_WORDS("$patch", "/local-config", "~1local-config", "/apiVersion"))))
                return true;
        }
    }
    return false;
}

static bool is_in_pointer(char c) {
    return !ct_is_space(c) && !strchr("\"',}", c);
}

/* Gives the rest of the next JSON pointer into a schema. In a merge patch that is empty, and so
 * stands for the whole schema. False if there is none. */
static bool take_pointer(ct_str *text, ct_str *pointer) {
    ct_str root = CT_STR("openAPIV3Schema");
    const char *found = ct_str_find(*text, root);
    if (!found)
        return false;
    *text = ct_str_from(*text, (size_t)(found - text->ptr) + root.len);
    *pointer = ct_str_slice(*text, 0, ct_str_skip(*text, 0, is_in_pointer));
    return true;
}

/* Empty at the pointer's end. */
static ct_str take_property(ct_str *pointer) {
    while (pointer->len)
        if (ct_str_is(ct_str_cut(pointer, '/'), "properties"))
            return ct_str_cut(pointer, '/');
    return CT_STR("");
}

/* A pointer must lead to the field's schema or to one above it, and not to one below. */
static bool reaches_field(ct_str patch, ct_str pointer, const void *field) {
    ct_str below = ct_str_of(field);
    for (ct_str name; (name = take_property(&pointer)).len;)
        if (!ct_str_equal(name, ct_str_cut(&below, '.')))
            return false;
    return names_field(patch, field);
}

static bool reaches_value(ct_str patch, ct_str pointer, const void *value) {
    const ct_node *node = value;
    bool found = false;
    for (size_t i = 0; ct_node_type(node) == CT_SEQ && !found && i < node->len; i++)
        found = reaches_value(patch, pointer, node->kids[i]);
    ct_str name = take_property(&pointer);
    return found || (node && (!name.len || reaches_value(patch, pointer, ct_node_get(node, name))));
}

static bool has_schema_patch(const ct_overlays *overlays, const char *crd,
                             bool (*reaches)(ct_str patch, ct_str pointer, const void *data),
                             const void *data) {
    for (size_t i = 0; i < overlays->of_schemas.len; i++) {
        const ct_overlay_edit *edit = &overlays->of_schemas.at[i];
        ct_str pointer;
        for (ct_str rest = edit->text;
             (!edit->name.len || ct_str_is(edit->name, crd)) && take_pointer(&rest, &pointer);)
            if (reaches(edit->text, pointer, data))
                return true;
    }
    return false;
}

bool ct_overlays_may_declare(const ct_overlays *overlays, const char *crd, const char *field) {
    return has_schema_patch(overlays, crd, reaches_field, field);
}

bool ct_overlays_may_restrict(const ct_overlays *overlays, const char *crd, const ct_node *object) {
    return has_schema_patch(overlays, crd, reaches_value, object);
}

/* kustomize reads YAML 1.2, in which `yes` and `on` are strings, and it quotes every annotation. */
static bool becomes_string(ct_str source, const ct_node *node) {
    const ct_node *map = node->parent;
    if (ct_str_is(ct_node_key(map), "annotations") &&
        ct_str_is(ct_node_key(map->parent), "metadata") && !map->parent->parent->parent)
        return node->type == CT_BOOL || node->type == CT_NUMBER;
    return node->type == CT_BOOL && node->style == CT_STYLE_PLAIN &&
           strchr("yYnNoO", source.ptr[node->start]);
}

/* It prints a date that has no quotes as a time. */
static bool becomes_time(const ct_node *node) {
    return node->type == CT_STRING && node->style == CT_STYLE_PLAIN &&
           ct_node_text(node).len == strlen("2006-01-02") &&
           ct_date_parse(ct_node_text(node), &(ct_time){0}) &&
           !ct_str_is(ct_node_key(node->parent), "annotations");
}

static bool has_new_string(ct_str source, const ct_node *node) {
    bool found = becomes_string(source, node) || becomes_time(node);
    for (size_t i = 0; !found && i < ct_node_count(node); i++)
        found = has_new_string(source, node->kids[i]);
    return found;
}

static ct_node *copy_as_printed(ct_arena *arena, const ct_node *node, const void *data) {
    const ct_str *source = data;
    if (!becomes_string(*source, node) && !becomes_time(node))
        return ct_build_each(arena, node, copy_as_printed, data);
    ct_str text = becomes_time(node)
                      ? ct_str_printf(arena, "%.*sT00:00:00Z", CT_FMT(ct_node_text(node)))
                      : ct_str_slice(*source, node->start, node->end);
    ct_node *string = ct_build_string(arena, text, node);
    ct_node_set_key(string, ct_node_key(node));
    return string;
}

static void change_metadata(ct_arena *arena, ct_node *metadata, const ct_kustomization *by) {
    const ct_node *name = CT_GET(metadata, "name");
    if (name)
        ct_build_put(
            arena, metadata, "name",
            ct_build_string(arena,
                            ct_str_printf(arena, "%.*s%.*s%.*s", CT_FMT(by->name_prefix),
                                          CT_FMT(ct_node_text(name)), CT_FMT(by->name_suffix)),
                            name));
    if (by->namespace.len)
        ct_build_put(arena, metadata, "namespace", ct_build_string(arena, by->namespace, metadata));
    if (by->labels.len && ct_node_type(CT_GET(metadata, "labels")) == CT_NULL)
        ct_build_put(arena, metadata, "labels", ct_build_json(arena, "{}", metadata));
    for (size_t i = 0; i < by->labels.len; i++)
        ct_build_extend(arena, ct_build_get(metadata, "labels"),
                        ct_build_placed(arena, by->labels.at[i], metadata));
}

const ct_node *ct_overlays_print(ct_kustomizations over, ct_arena *scratch, ct_str source,
                                 const ct_node *object) {
    bool differs = over.len && has_new_string(source, object);
    for (size_t i = 0; i < over.len; i++)
        differs |= renames(over.at[i]) || over.at[i]->labels.len || over.at[i]->namespace.len;
    if (!differs)
        return NULL;
    ct_node *copy = copy_as_printed(scratch, object, &source);
    ct_node *metadata = ct_build_get(copy, "metadata");
    for (size_t i = 0; ct_node_type(metadata) == CT_MAP && i < over.len; i++)
        change_metadata(scratch, metadata, over.at[i]);
    return copy;
}
