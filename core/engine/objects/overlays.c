#include "engine/objects/overlays.h"

#include "manifest/emit.h"
#include "usage/scan.h"

/* A kustomization names only files at or below its own folder, and rarely far below. */
enum { FOLDERS_ABOVE = 3 };

static ct_str target_key(ct_arena *arena, ct_str kind, ct_str name) {
    return ct_str_printf(arena, "%.*s/%.*s", CT_FMT(kind), CT_FMT(name));
}

static void add_target(ct_overlays *overlays, ct_arena *arena, ct_str kind, ct_str name,
                       ct_str text) {
    ct_strvec *texts =
        CT_ENTRY(&overlays->by_target, arena, target_key(arena, kind, name), ct_strvec);
    CT_PUSH(arena, *texts, ct_arena_copy(arena, text));
}

static void add_selected(ct_overlays *overlays, ct_arena *arena, const ct_node *selector,
                         ct_str text) {
    add_target(overlays, arena, ct_selected_name(CT_GET(selector, "kind")),
               ct_selected_name(CT_GET(selector, "name")), text);
}

/* A patch without a target is for the objects that it names. */
static void add_named(ct_overlays *overlays, ct_arena *arena, ct_str text) {
    ct_source source;
    bool opened = ct_source_open_bytes(&source, text, false);
    for (ct_chunk chunk; opened && ct_source_next(&source, &chunk);) {
        const ct_tree *tree = ct_tree_read(arena, chunk.text, chunk.syntax);
        const ct_node *root = tree->error ? NULL : tree->root;
        if (CT_GET(root, "kind"))
            add_target(overlays, arena, ct_node_string(CT_GET(root, "kind")),
                       ct_node_string(CT_GET(CT_GET(root, "metadata"), "name")), chunk.text);
    }
    ct_source_close(&source);
}

/* An entry of `patches`, `patchesJson6902` or `patchesStrategicMerge`. */
static void add_patch(ct_overlays *overlays, ct_arena *arena, const char *folder,
                      const ct_node *entry) {
    ct_str text = ct_node_string(entry->type == CT_MAP ? CT_GET(entry, "patch") : entry);
    ct_str file = entry->type == CT_MAP ? ct_node_string(CT_GET(entry, "path")) : text;
    const char *real =
        file.len ? ct_path_real(arena, ct_path_join(arena, folder, ct_arena_copy(arena, file)))
                 : NULL;
    if (real && ct_file_size(real) >= 0) {
        ct_table_add(&overlays->patch_files, arena, ct_str_of(real));
        text = ct_source_whole(arena, real, NULL);
    }
    if (CT_GET(entry, "target"))
        add_selected(overlays, arena, CT_GET(entry, "target"), text);
    else
        add_named(overlays, arena, text);
}

static void add_kustomization(ct_overlays *overlays, ct_arena *arena, const char *folder,
                              const char *path) {
    const ct_tree *tree = ct_tree_read(arena, ct_source_whole(arena, path, NULL), CT_SYNTAX_YAML);
    const ct_node *list = NULL;
    const ct_node *entry = NULL;
    const ct_node *target = NULL;
    CT_EACH(list, tree->error ? NULL : tree->root) {
        CT_EACH(entry, list) {
            if (ct_str_starts(ct_node_key(list), "patches"))
                add_patch(overlays, arena, folder, entry);
            CT_EACH(target, ct_str_is(ct_node_key(list), "replacements") ? CT_GET(entry, "targets")
                                                                         : NULL) {
                add_selected(overlays, arena, CT_GET(target, "select"),
                             ct_json_text(arena, CT_GET(target, "fieldPaths")));
            }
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

bool ct_overlays_may_set(const ct_overlays *overlays, ct_arena *scratch, const ct_object *object,
                         const char *field) {
    const char *last = strrchr(field, '.') ? strrchr(field, '.') + 1 : field;
    ct_str name = ct_node_string(CT_GET(CT_GET(object->node, "metadata"), "name"));
    for (int any = 0; overlays->by_target.len && any < 4; any++) {
        const ct_strvec *texts = ct_table_get(
            &overlays->by_target,
            target_key(scratch, any & 1 ? CT_STR("") : object->kind, any & 2 ? CT_STR("") : name));
        for (size_t i = 0; texts && i < texts->len; i++)
            if (strstr(texts->at[i], last))
                return true;
    }
    return false;
}
