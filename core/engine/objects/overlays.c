#include "engine/objects/overlays.h"

#include "manifest/build.h"
#include "manifest/emit.h"
#include "usage/scan.h"

/* A kustomization names only files at or below its own folder, and rarely far below. */
enum { FOLDERS_ABOVE = 3 };

typedef struct reader {
    ct_overlays *overlays;
    ct_arena *arena;
    ct_kustomization *kustomization;
    const char *path;
    ct_str source;
} reader;

/* NULL if there is no such file or folder. */
static const char *real_path_of(const reader *r, ct_str name) {
    const char *path =
        ct_path_join(r->arena, r->kustomization->folder, ct_arena_copy(r->arena, name));
    return name.len ? ct_path_real(r->arena, path) : NULL;
}

static ct_overlay_edit edit_at(const reader *r, const ct_node *entry, const ct_node *selector,
                               ct_str text) {
    return (ct_overlay_edit){ct_selected_name(CT_GET(selector, "kind")),
                             ct_selected_name(CT_GET(selector, "name")), text,
                             ct_place_in(r->path, r->source, entry->start), false};
}

/* A patch without a target is for the objects that it names. */
static void add_named(const reader *r, ct_overlay_edit edit) {
    ct_source source;
    bool opened = ct_source_open_bytes(&source, edit.text, false);
    for (ct_chunk chunk; opened && ct_source_next(&source, &chunk);) {
        edit.text = ct_str_copy(r->arena, chunk.text);
        const ct_tree *tree = ct_tree_read(r->arena, edit.text, chunk.syntax);
        const ct_node *root = tree->error ? NULL : tree->root;
        edit.kind = ct_node_string(CT_GET(root, "kind"));
        edit.name = ct_node_string(CT_GET(CT_GET(root, "metadata"), "name"));
        if (edit.kind.len)
            CT_PUSH(r->arena, r->kustomization->edits, edit);
    }
    ct_source_close(&source);
}

/* An entry of `patches`, `patchesJson6902` or `patchesStrategicMerge`. */
static void add_patch(const reader *r, const ct_node *entry) {
    ct_str text = ct_node_string(entry->type == CT_MAP ? CT_GET(entry, "patch") : entry);
    ct_overlay_edit edit = edit_at(r, entry, CT_GET(entry, "target"), ct_str_copy(r->arena, text));
    const char *real =
        real_path_of(r, entry->type == CT_MAP ? ct_node_string(CT_GET(entry, "path")) : text);
    if (real && ct_file_size(real) >= 0) {
        ct_table_add(&r->overlays->patch_files, r->arena, ct_str_of(real));
        edit.text = ct_source_whole(r->arena, real, NULL);
        edit.is_object = ct_str_has(edit.text, "apiVersion");
    }
    if (CT_GET(entry, "target"))
        CT_PUSH(r->arena, r->kustomization->edits, edit);
    else
        add_named(r, edit);
}

static void add_entry(const reader *r, ct_str list, const ct_node *entry) {
    if (ct_str_starts(list, "patches"))
        add_patch(r, entry);
    const ct_node *target = NULL;
    CT_EACH(target, ct_str_is(list, "replacements") ? CT_GET(entry, "targets") : NULL) {
        CT_PUSH(r->arena, r->kustomization->edits,
                edit_at(r, target, CT_GET(target, "select"),
                        ct_json_text(r->arena, CT_GET(target, "fieldPaths"))));
    }
    const char *part = ct_str_among(list, CT_WORDS("resources", "bases", "components"))
                           ? real_path_of(r, ct_node_string(entry))
                           : NULL;
    if (part) {
        ct_kustomizations *users =
            CT_ENTRY(&r->overlays->users, r->arena, ct_str_of(part), ct_kustomizations);
        CT_PUSH(r->arena, *users, r->kustomization);
    }
}

static void add_kustomization(ct_overlays *overlays, ct_arena *arena, const char *folder,
                              const char *path) {
    const ct_tree *tree = ct_tree_read(arena, ct_source_whole(arena, path, NULL), CT_SYNTAX_YAML);
    const ct_node *root = tree->error ? NULL : tree->root;
    ct_kustomization *added = CT_COPY(
        arena, (ct_kustomization){folder, ct_node_string(CT_GET(root, "namespace")),
                                  ct_node_string(CT_GET(root, "namePrefix")),
                                  ct_node_string(CT_GET(root, "nameSuffix")), .edits = {0}});
    if (ct_str_is(ct_node_string(CT_GET(root, "kind")), "Component"))
        CT_PUSH(arena, overlays->components, added);
    CT_PUSH(arena, overlays->all, added);
    *ct_table_put(&overlays->by_file, arena, ct_str_of(path)) = added;
    const ct_node *list = NULL;
    const ct_node *entry = NULL;
    CT_EACH(list, root) {
        CT_EACH(entry, list) {
            add_entry(&(reader){overlays, arena, added, path, tree->source}, ct_node_key(list),
                      entry);
        }
    }
}

ct_overlays ct_overlays_read(ct_arena *arena, const ct_inputs *inputs) {
    ct_overlays overlays = {0};
    ct_table seen = {0};
    for (size_t i = 0; i < inputs->files.len; i++) {
        const char *folder = inputs->files.at[i].text ? NULL : inputs->files.at[i].real;
        for (int level = 0; folder && level <= FOLDERS_ABOVE; level++) {
            folder = ct_path_folder(arena, folder);
            /* How many folders from this one upwards are done. */
            int *done = CT_ENTRY(&seen, arena, ct_str_of(folder), int);
            for (const char *const *name = ct_kustomization_names; !*done && *name; name++)
                if (ct_file_size(ct_path_join(arena, folder, *name)) > 0)
                    add_kustomization(&overlays, arena, folder, ct_path_join(arena, folder, *name));
            if (*done > FOLDERS_ABOVE - level)
                break;
            *done = FOLDERS_ABOVE - level + 1;
        }
    }
    return overlays;
}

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
    for (size_t next = 0; next <= over.len; next++) {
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

static bool is_in_pointer(char c) {
    return !ct_is_space(c) && !strchr("\"',}", c);
}

/* Whether a patch for a CRD reaches the schema of the field. A JSON patch does if one of its paths
 * leads to that, or to a schema above it; one that changes only what lies below it does not. */
static bool reaches_field(ct_str text, const char *field) {
    ct_str root = CT_STR("openAPIV3Schema");
    for (ct_str rest = text; ct_str_find(rest, root);) {
        rest = ct_str_from(rest, (size_t)(ct_str_find(rest, root) - rest.ptr) + root.len);
        ct_str pointer = ct_str_slice(rest, 0, ct_str_skip(rest, 0, is_in_pointer));
        ct_str below = ct_str_of(field);
        bool is_on_the_way = true;
        while (pointer.len && is_on_the_way)
            if (ct_str_is(ct_str_cut(&pointer, '/'), "properties") && pointer.len)
                is_on_the_way = ct_str_equal(ct_str_cut(&pointer, '/'), ct_str_cut(&below, '.'));
        if (is_on_the_way)
            return names_field(text, field);
    }
    return false;
}

static bool has_edit(ct_kustomizations list, ct_str kind, ct_str name, const char *field,
                     bool (*bears_on)(ct_str text, const char *field)) {
    for (size_t i = 0; i < list.len; i++) {
        for (size_t k = 0; k < list.at[i]->edits.len; k++) {
            const ct_overlay_edit *edit = &list.at[i]->edits.at[k];
            if ((!edit->kind.len || ct_str_equal(edit->kind, kind)) &&
                (!edit->name.len || ct_str_equal(edit->name, name)) && bears_on(edit->text, field))
                return true;
        }
    }
    return false;
}

bool ct_overlays_may_set(ct_kustomizations over, const ct_object *object, const char *field) {
    ct_str name = ct_node_string(CT_GET(CT_GET(object->node, "metadata"), "name"));
    return has_edit(over, object->kind, name, field, names_field);
}

bool ct_overlays_may_declare(const ct_overlays *overlays, const char *crd, const char *field) {
    return has_edit(overlays->all, CT_STR("CustomResourceDefinition"), ct_str_of(crd), field,
                    reaches_field);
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

static bool has_new_string(ct_str source, const ct_node *node) {
    bool found = becomes_string(source, node);
    for (size_t i = 0; !found && i < ct_node_count(node); i++)
        found = has_new_string(source, node->kids[i]);
    return found;
}

static ct_node *copy_as_printed(ct_arena *arena, const ct_node *node, const void *data) {
    const ct_str *source = data;
    if (!becomes_string(*source, node))
        return ct_build_each(arena, node, copy_as_printed, data);
    ct_node *string = ct_build_string(arena, ct_str_slice(*source, node->start, node->end), node);
    ct_node_set_key(string, ct_node_key(node));
    return string;
}

const ct_node *ct_overlays_print(ct_kustomizations over, ct_arena *scratch, ct_str source,
                                 const ct_node *object, bool renames) {
    bool is_respelled = over.len && has_new_string(source, object);
    ct_str name = ct_node_string(CT_GET(CT_GET(object, "metadata"), "name"));
    ct_str namespace = {0};
    bool is_renamed = false;
    for (size_t i = 0; renames && i < over.len; i++) {
        const ct_kustomization *each = over.at[i];
        is_renamed |= each->namespace.len || each->name_prefix.len || each->name_suffix.len;
        namespace = each->namespace.len ? each->namespace : namespace;
        name = ct_str_printf(scratch, "%.*s%.*s%.*s", CT_FMT(each->name_prefix), CT_FMT(name),
                             CT_FMT(each->name_suffix));
    }
    if (!is_respelled && !is_renamed)
        return NULL;
    ct_node *copy = copy_as_printed(scratch, object, &source);
    ct_node *metadata = ct_build_get(copy, "metadata");
    if (CT_GET(metadata, "name"))
        ct_build_put(scratch, metadata, "name", ct_build_string(scratch, name, metadata));
    if (namespace.len && metadata)
        ct_build_put(scratch, metadata, "namespace", ct_build_string(scratch, namespace, metadata));
    return copy;
}
