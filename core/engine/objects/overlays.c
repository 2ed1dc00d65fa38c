#include "engine/objects/overlays.h"

#include "engine/objects/catalog.h"

static void add_once(ct_arena *arena, ct_kustomizations *list, ct_table *known,
                     const ct_kustomization *one) {
    if (ct_table_add(known, arena, CT_BYTES(one)))
        CT_PUSH(arena, *list, one);
}

static ct_kustomizations users_of(const ct_overlays *overlays, const char *path) {
    const ct_kustomizations *users = path ? ct_table_get(&overlays->users, ct_str_of(path)) : NULL;
    return users ? *users : (ct_kustomizations){0};
}

/* One that no kustomization here lists may be used by any, as through Flux. */
static bool may_be_used(const ct_overlays *overlays, const ct_kustomization *component,
                        const ct_table *by) {
    ct_kustomizations users = users_of(overlays, component->folder);
    for (size_t i = 0; i < users.len; i++)
        if (ct_table_get(by, CT_BYTES(users.at[i])))
            return true;
    return !users.len;
}

ct_kustomizations ct_overlays_over(const ct_overlays *overlays, ct_arena *scratch,
                                   const char *file) {
    ct_kustomizations over = {0};
    ct_table known = {0};
    for (const char *folder = file; overlays->has_deployments && folder && strlen(folder) > 1;) {
        ct_kustomizations users = users_of(overlays, folder = ct_path_folder(scratch, folder));
        for (size_t i = 0; i < users.len; i++)
            if (users.at[i]->is_deployment)
                add_once(scratch, &over, &known, users.at[i]);
    }
    for (size_t next = 0; next <= over.len; next++) {
        if (next && over.at[next - 1]->is_deployment)
            continue;
        ct_kustomizations users = users_of(overlays, next ? over.at[next - 1]->folder : file);
        for (size_t i = 0; i < users.len; i++)
            add_once(scratch, &over, &known, users.at[i]);
    }
    for (size_t i = 0; over.len && i < overlays->components.len; i++)
        if (may_be_used(overlays, overlays->components.at[i], &known))
            add_once(scratch, &over, &known, overlays->components.at[i]);
    return over;
}

/* Whether the last step of the path is a word of the text. True for "". */
static bool names_field(ct_str text, const char *field) {
    ct_str name = ct_str_of(strrchr(field, '.') ? strrchr(field, '.') + 1 : field);
    for (const char *at; name.len && (at = ct_str_find(text, name));) {
        bool starts = at == text.ptr || !ct_is_alpha(at[-1]);
        text = ct_str_from(text, (size_t)(at - text.ptr) + name.len);
        if (starts && (!text.len || !ct_is_alpha(text.ptr[0])))
            return true;
        text = ct_str_from(text, ct_str_skip(text, 0, ct_is_alpha));
    }
    return !name.len;
}

/* An overlay knows an object by the name that its base has given it. */
static bool is_target(const ct_kustomize_edit *edit, const ct_object *object, bool is_renamed) {
    ct_str name = ct_node_string(CT_GET(CT_GET(object->node, "metadata"), "name"));
    if (edit->is_opaque)
        return ct_str_find(edit->text, object->kind) != NULL;
    return (!edit->group.len ||
            ct_str_equal(edit->group, ct_api_group(object->api_version, NULL))) &&
           (!edit->kind.len || ct_str_equal(edit->kind, object->kind)) &&
           (!edit->name.len || ct_str_equal(edit->name, name) ||
            (is_renamed && ct_str_find(edit->name, name)));
}

/* kustomize looks for containers at any depth, in an object of any kind. */
static bool has_image(const ct_node *node, ct_texts images) {
    bool is_container =
        ct_str_among(ct_node_key(node->parent), CT_WORDS("containers", "initContainers"));
    for (size_t i = 0; is_container && i < images.len; i++)
        if (ct_str_find(ct_node_string(CT_GET(node, "image")), images.at[i]))
            return true;
    for (size_t i = 0; i < ct_node_count(node); i++)
        if (has_image(node->kids[i], images))
            return true;
    return false;
}

bool ct_overlays_may_set(ct_kustomizations over, const ct_object *object, const char *field) {
    bool is_renamed = false;
    for (size_t i = 0; i < over.len; i++)
        is_renamed |= ct_kustomization_renames(over.at[i]);
    for (size_t i = 0; i < over.len; i++) {
        if (over.at[i]->images.len && names_field(CT_STR("image"), field) &&
            has_image(object->node, over.at[i]->images))
            return true;
        for (size_t k = 0; k < over.at[i]->edits.len; k++) {
            const ct_kustomize_edit *edit = &over.at[i]->edits.at[k];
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

bool ct_overlays_may_add(ct_kustomizations over, const ct_object *object, const char *field) {
    for (size_t i = 0; i < over.len; i++) {
        for (size_t k = 0; k < over.at[i]->edits.len; k++) {
            ct_str spec = over.at[i]->edits.at[k].text;
            ct_str rest = ct_str_of(field);
            bool agree = true;
            while (agree && spec.len && rest.len)
                agree = ct_str_equal(ct_str_cut(&spec, '/'), ct_str_cut(&rest, '.'));
            if (agree && over.at[i]->edits.at[k].text.len &&
                is_target(&over.at[i]->edits.at[k], object, false))
                return true;
        }
    }
    return false;
}

bool ct_overlays_set_webhook(ct_kustomizations over, const ct_object *crd) {
    for (size_t i = 0; i < over.len; i++) {
        for (size_t k = 0; k < over.at[i]->edits.len; k++) {
            const ct_kustomize_edit *edit = &over.at[i]->edits.at[k];
            if (is_target(edit, crd, false) && ct_str_has(edit->text, "conversion") &&
                ct_str_any(edit->text, ct_str_has, CT_WORDS("Webhook", "caBundle")))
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
        const ct_kustomize_edit *edit = &overlays->of_schemas.at[i];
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

bool ct_overlays_may_change_serving(const ct_overlays *overlays, const char *crd) {
    for (size_t i = 0; i < overlays->of_serving.len; i++)
        if (!overlays->of_serving.at[i].name.len || ct_str_is(overlays->of_serving.at[i].name, crd))
            return true;
    return false;
}
