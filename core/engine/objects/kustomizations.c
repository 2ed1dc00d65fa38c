#include "engine/objects/kustomizations.h"

#include "engine/inputs/builds.h"
#include "engine/inputs/others.h"
#include "manifest/build.h"
#include "manifest/emit.h"
#include "usage/scan.h"

/* A kustomization names only files at or below its own folder, and rarely far below. */
enum { FOLDERS_ABOVE = 3 };

typedef struct reader {
    ct_overlays *overlays;
    ct_arena *arena;
    ct_kustomization *kustomization;
} reader;

typedef CT_VEC(const ct_tree *) trees;

/* kustomize does not mind the case of its own keys. */
static const ct_node *field_of(const ct_node *map, const char *key) {
    const ct_node *entry = NULL;
    CT_EACH(entry, map) {
        if (ct_str_is_nocase(ct_node_key(entry), key))
            break;
    }
    return entry;
}

/* NULL if there is no such file or folder. */
static const char *real_path_of(const reader *r, ct_str name) {
    const char *path =
        ct_path_join(r->arena, r->kustomization->folder, ct_arena_copy(r->arena, name));
    return name.len ? ct_path_real(r->arena, path) : NULL;
}

/* The content of the file that a string names, or else the string itself. `real` is what
 * real_path_of() gives for it. */
static ct_str text_at(const reader *r, const char *real, const ct_node *string) {
    return real && ct_file_size(real) >= 0 ? ct_source_whole(r->arena, real, NULL)
                                           : ct_str_copy(r->arena, ct_node_string(string));
}

static ct_str text_of(const reader *r, const ct_node *string) {
    return text_at(r, real_path_of(r, ct_node_string(string)), string);
}

/* Those of its documents that parse. */
static trees documents_of(const reader *r, ct_str text) {
    trees found = {0};
    ct_source source;
    bool opened = ct_source_open_bytes(&source, text, false);
    for (ct_chunk chunk; opened && ct_source_next(&source, &chunk);) {
        const ct_tree *tree =
            ct_tree_read(r->arena, ct_str_copy(r->arena, chunk.text), chunk.syntax);
        if (!tree->error)
            CT_PUSH(r->arena, found, tree);
    }
    ct_source_close(&source);
    return found;
}

static void add_selected(const reader *r, const ct_node *selector, ct_str text) {
    CT_PUSH(r->arena, r->kustomization->edits,
            (ct_overlay_edit){text, ct_selected_name(field_of(selector, "group")),
                              ct_selected_name(field_of(selector, "kind")),
                              ct_selected_name(field_of(selector, "name")), false});
}

/* A patch without a target is for the objects that it names. */
static void add_patch(const reader *r, const ct_node *entry) {
    const ct_node *given =
        field_of(entry, "path") ? field_of(entry, "path") : field_of(entry, "patch");
    given = entry->type == CT_MAP ? given : entry;
    const char *real = real_path_of(r, ct_node_string(given));
    if (real)
        ct_table_add(&r->overlays->patch_files, r->arena, ct_str_of(real));
    ct_str text = text_at(r, real, given);
    if (field_of(entry, "target")) {
        add_selected(r, field_of(entry, "target"), text);
        return;
    }
    trees patches = documents_of(r, text);
    for (size_t i = 0; i < patches.len; i++) {
        const ct_node *root = patches.at[i]->root;
        ct_overlay_edit edit = {patches.at[i]->source, .kind = ct_node_string(CT_GET(root, "kind")),
                                .name = ct_node_string(CT_GET(CT_GET(root, "metadata"), "name"))};
        if (edit.kind.len)
            CT_PUSH(r->arena, r->kustomization->edits, edit);
    }
}

/* Of one replacement, or of a list of them. */
static void add_targets(const reader *r, const ct_node *replacement) {
    const ct_node *each = NULL;
    for (size_t i = 0; ct_node_type(replacement) == CT_SEQ && i < replacement->len; i++)
        add_targets(r, replacement->kids[i]);
    CT_EACH(each, field_of(replacement, "targets")) {
        add_selected(r, field_of(each, "select"),
                     ct_json_text(r->arena, field_of(each, "fieldPaths")));
    }
}

static void add_replacement(const reader *r, const ct_node *entry) {
    trees in_file = documents_of(r, text_of(r, field_of(entry, "path")));
    for (size_t i = 0; i < in_file.len; i++)
        add_targets(r, in_file.at[i]->root);
    add_targets(r, entry);
}

/* A field spec is an item with a `path`, and without a `kind` it is for every object. Labels,
 * annotations and a namespace in their usual places are beyond the reach of a schema. */
static void add_field_specs(const reader *r, const ct_node *node) {
    ct_str path = ct_node_string(field_of(node, "path"));
    if (path.len && node->parent && node->parent->type == CT_SEQ &&
        !ct_str_any(path, ct_str_starts,
                    CT_WORDS("metadata/labels", "metadata/annotations", "metadata/namespace")))
        add_selected(r, node, path);
    for (size_t i = 0; i < ct_node_count(node); i++)
        if (!ct_str_is_nocase(ct_node_key(node->kids[i]), "replacements"))
            add_field_specs(r, node->kids[i]);
}

static void add_image(const reader *r, const ct_node *image) {
    if (image)
        CT_PUSH(r->arena, r->kustomization->images, ct_node_string(field_of(image, "name")));
}

static void add_transformers(const reader *r, const ct_node *entry) {
    trees all = documents_of(r, text_of(r, entry));
    for (size_t i = 0; i < all.len; i++) {
        const ct_node *root = all.at[i]->root;
        const ct_node *each = NULL;
        if (field_of(root, "patch") || field_of(root, "path"))
            add_patch(r, root);
        else
            CT_PUSH(r->arena, r->kustomization->edits,
                    (ct_overlay_edit){all.at[i]->source, .is_opaque = true});
        add_field_specs(r, root);
        add_image(r, field_of(root, "imageTag"));
        CT_EACH(each, field_of(root, "paths")) {
            add_patch(r, each);
        }
        CT_EACH(each, field_of(root, "replacements")) {
            add_replacement(r, each);
        }
    }
}

/* A file is given as "path" or as "key=path". */
static void add_data_files(const reader *r, const ct_node *generator) {
    const ct_node *file = NULL;
    CT_EACH(file, field_of(generator, "files")) {
        ct_str name = ct_node_string(file);
        if (ct_str_has(name, "="))
            ct_str_cut(&name, '=');
        const char *real = real_path_of(r, name);
        if (real)
            ct_table_add(&r->overlays->data_files, r->arena, ct_str_of(real));
    }
}

static void add_part(const reader *r, const ct_node *entry) {
    const char *real = real_path_of(r, ct_node_string(entry));
    if (!real)
        return;
    ct_kustomizations *users =
        CT_ENTRY(&r->overlays->users, r->arena, ct_str_of(real), ct_kustomizations);
    CT_PUSH(r->arena, *users, r->kustomization);
}

/* The copy has its strings decoded, so that threads can read it. */
static void add_labels(const reader *r, const ct_node *map) {
    if (ct_node_type(map) == CT_MAP)
        CT_PUSH(r->arena, r->kustomization->labels, ct_build_detached(r->arena, map));
}

static void add_entry(const reader *r, ct_str list, const ct_node *entry) {
    if (ct_str_any(list, ct_str_is_nocase,
                   CT_WORDS("patches", "patchesStrategicMerge", "patchesJson6902")))
        add_patch(r, entry);
    else if (ct_str_is_nocase(list, "replacements"))
        add_replacement(r, entry);
    else if (ct_str_any(list, ct_str_is_nocase, CT_WORDS("transformers", "configurations")))
        add_transformers(r, entry);
    else if (ct_str_any(list, ct_str_is_nocase, CT_WORDS("configMapGenerator", "secretGenerator")))
        add_data_files(r, entry);
    else if (ct_str_any(list, ct_str_is_nocase, CT_WORDS("resources", "bases", "components")))
        add_part(r, entry);
    else if (ct_str_is_nocase(list, "images"))
        add_image(r, entry);
    else if (ct_str_is_nocase(list, "labels")) {
        add_labels(r, field_of(entry, "pairs"));
        add_field_specs(r, entry);
    }
}

static void add_kustomization(ct_overlays *overlays, ct_arena *arena, const char *folder,
                              const char *path, bool is_built) {
    const ct_tree *tree = ct_tree_read(arena, ct_source_whole(arena, path, NULL), CT_SYNTAX_YAML);
    const ct_node *root = tree->error ? NULL : tree->root;
    reader r = {overlays, arena,
                CT_COPY(arena, (ct_kustomization){
                                   folder, ct_node_string(field_of(root, "namespace")),
                                   ct_node_string(field_of(root, "namePrefix")),
                                   .name_suffix = ct_node_string(field_of(root, "nameSuffix"))})};
    if (ct_str_is(ct_node_string(field_of(root, "kind")), "Component"))
        CT_PUSH(arena, overlays->components, r.kustomization);
    add_labels(&r, field_of(root, "commonLabels"));
    const ct_node *list = NULL;
    const ct_node *entry = NULL;
    CT_EACH(list, root) {
        CT_EACH(entry, list) {
            add_entry(&r, ct_node_key(list), entry);
        }
    }
    for (size_t i = 0; !is_built && i < r.kustomization->edits.len; i++)
        if (ct_str_has(r.kustomization->edits.at[i].text, "openAPIV3Schema"))
            CT_PUSH(arena, overlays->of_schemas, r.kustomization->edits.at[i]);
}

/* It also searches so many folders above. */
static void search_from(ct_overlays *overlays, ct_arena *arena, const ct_inputs *inputs,
                        const char *folder, int above) {
    for (; above >= 0; above--, folder = ct_path_folder(arena, folder)) {
        int *done = CT_ENTRY(&overlays->searched, arena, ct_str_of(folder), int);
        bool is_open = !*done && !ct_table_get(&inputs->plain_folders, ct_str_of(folder));
        for (const char *const *name = ct_kustomization_names; is_open && *name; name++) {
            const char *path = ct_path_join(arena, folder, *name);
            if (ct_file_size(path) > 0)
                add_kustomization(overlays, arena, folder, path, ct_builds_have_read(inputs, path));
        }
        if (*done > above)
            break;
        *done = above + 1;
    }
}

static void search_above(ct_overlays *overlays, ct_arena *arena, const ct_inputs *inputs,
                         const ct_input *input) {
    if (!input->text && input->real)
        search_from(overlays, arena, inputs, ct_path_folder(arena, input->real), FOLDERS_ABOVE);
}

/* A folder's kustomization lists more, so the list grows on the way. */
static void add_listed(const ct_options *options, ct_overlays *overlays, ct_result *result,
                       ct_inputs *inputs) {
    ct_arena *arena = &result->arena;
    ct_table others = ct_others_by_real(inputs, arena);
    ct_strvec paths = {0};
    for (size_t i = 0; others.len && i < overlays->users.len; i++) {
        const char *real = overlays->users.keys.at[i];
        const char *path = ct_others_find(&others, arena, real);
        if (path && ct_file_size(real) < 0)
            search_from(overlays, arena, inputs, real, 0);
        else if (path)
            CT_PUSH(arena, paths, path);
    }
    ct_inputs_add_others(options, result, inputs, paths);
}

void ct_kustomizations_read(const ct_options *options, ct_overlays *overlays, ct_result *result,
                            ct_inputs *inputs) {
    ct_arena *arena = &result->arena;
    for (size_t i = 0; i < inputs->files.len; i++)
        search_above(overlays, arena, inputs, &inputs->files.at[i]);
    for (size_t i = 0; i < inputs->others.len; i++)
        if (strcmp(ct_path_name(inputs->others.at[i].path), "Kustomization") == 0)
            search_above(overlays, arena, inputs, &inputs->others.at[i]);
    add_listed(options, overlays, result, inputs);
}

const char *ct_deployment_add(ct_overlays *overlays, ct_arena *arena, const ct_deployment *one) {
    reader r = {
        overlays, arena,
        CT_COPY(arena, (ct_kustomization){one->file,
                                          ct_node_string(CT_GET(one->settings, "targetNamespace")),
                                          ct_node_string(CT_GET(one->settings, "namePrefix")),
                                          ct_node_string(CT_GET(one->settings, "nameSuffix")),
                                          .is_deployment = true})};
    const char *real = NULL;
    do
        r.kustomization->folder = ct_path_folder(arena, r.kustomization->folder);
    while (!(real = real_path_of(&r, ct_node_string(one->path))) &&
           strlen(r.kustomization->folder) > 1);
    if (!one->settings)
        return real;
    add_part(&r, one->path);
    const ct_node *patch = NULL;
    CT_EACH(patch, CT_GET(one->settings, "patches")) {
        add_patch(&r, patch);
    }
    overlays->has_deployments = true;
    return real;
}
