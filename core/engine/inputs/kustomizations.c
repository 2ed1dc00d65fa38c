#include "engine/inputs/kustomizations.h"

#include "engine/inputs/builds.h"
#include "engine/inputs/others.h"
#include "manifest/build.h"

/* A kustomization names only files at or below its own folder, and rarely far below. */
enum { FOLDERS_ABOVE = 3 };

static void add_user(ct_overlays *overlays, ct_arena *arena, const char *real,
                     const ct_kustomization *by) {
    CT_PUSH(arena, *CT_ENTRY(&overlays->users, arena, ct_str_of(real), ct_kustomizations), by);
}

/* The copy has its strings decoded, so that threads can read it. */
static void add_labels(ct_arena *arena, ct_kustomization *by, const ct_node *map) {
    if (ct_node_type(map) == CT_MAP)
        CT_PUSH(arena, by->labels, ct_build_detached(arena, map));
}

static void add_setting(ct_arena *arena, ct_kustomization *by, const ct_node *setting) {
    ct_str key = ct_node_key(setting);
    if (ct_str_is_nocase(key, "namespace"))
        by->namespace = ct_node_string(setting);
    else if (ct_str_is_nocase(key, "namePrefix"))
        by->name_prefix = ct_node_string(setting);
    else if (ct_str_is_nocase(key, "nameSuffix"))
        by->name_suffix = ct_node_string(setting);
    else if (ct_str_is_nocase(key, "commonLabels"))
        add_labels(arena, by, setting);
}

static void add_entry(ct_overlays *overlays, ct_arena *arena, ct_kustomization *by,
                      const ct_kustomize_entry *entry) {
    ct_listed_kind kind = entry->listed.kind;
    const ct_node *node = entry->listed.node;
    ct_kustomize_edits_add(arena, entry, &by->edits);
    if (kind == CT_LISTS_PART && entry->real)
        add_user(overlays, arena, entry->real, by);
    else if (kind == CT_LISTS_PATCH && entry->real)
        ct_table_add(&overlays->patch_files, arena, ct_str_of(entry->real));
    else if (kind == CT_LISTS_DATA && entry->real)
        ct_table_add(&overlays->data_files, arena, ct_str_of(entry->real));
    else if (kind == CT_LISTS_IMAGE)
        CT_PUSH(arena, by->images, ct_node_string(ct_kustomize_get(node, "name")));
    else if (kind == CT_LISTS_LABELS)
        add_labels(arena, by, ct_kustomize_get(node, "pairs"));
    else if (kind == CT_LISTS_SETTING)
        add_setting(arena, by, node);
}

static void add_crd_edits(ct_overlays *overlays, ct_arena *arena, const ct_kustomization *by) {
    for (size_t i = 0; i < by->edits.len; i++) {
        if (ct_str_has(by->edits.at[i].text, "openAPIV3Schema"))
            CT_PUSH(arena, overlays->of_schemas, by->edits.at[i]);
        if (ct_kustomize_may_change_serving(arena, &by->edits.at[i]))
            CT_PUSH(arena, overlays->of_serving, by->edits.at[i]);
    }
}

static void search_from(ct_overlays *overlays, ct_arena *arena, const ct_inputs *inputs,
                        const char *folder, int above);

static void add_kustomization(ct_overlays *overlays, ct_arena *arena, const ct_inputs *inputs,
                              const char *folder, const char *real) {
    const ct_kustomized *k = ct_kustomized_read_own(inputs->archives, arena, folder, real);
    if (!k->files.members.len)
        return;
    ct_kustomization *by = CT_COPY(arena, (ct_kustomization){.folder = k->real});
    CT_PUSH(arena, overlays->all, by);
    if (k->is_component)
        CT_PUSH(arena, overlays->components, by);
    for (size_t i = 0; i < k->entries.len; i++)
        if (strcmp(k->entries.at[i].by, k->real) == 0)
            add_entry(overlays, arena, by, &k->entries.at[i]);
    if (!ct_build_that_read(inputs, k->files.members.at[0].real_path))
        add_crd_edits(overlays, arena, by);
    /* A component changes its user's files, wherever it lies. */
    for (size_t i = 0; i < k->entries.len; i++)
        if (k->entries.at[i].real && ct_listed_is_component(k->entries.at[i].listed))
            search_from(overlays, arena, inputs, k->entries.at[i].real, 0);
}

/* It also searches so many folders above. */
static void search_from(ct_overlays *overlays, ct_arena *arena, const ct_inputs *inputs,
                        const char *folder, int above) {
    for (; above >= 0; above--, folder = ct_path_folder(arena, folder)) {
        int *done = CT_ENTRY(&overlays->searched, arena, ct_str_of(folder), int);
        int before = *done;
        *done = CT_MAX(before, above + 1);
        if (!before && !ct_table_get(&inputs->plain_folders, ct_str_of(folder))) {
            const char *local = ct_path_local(arena, folder);
            add_kustomization(overlays, arena, inputs, local ? local : folder, folder);
        }
        if (before > above)
            break;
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
    for (size_t i = 0; i < inputs->kustomizations.len; i++) {
        const ct_input_kustomization *one = inputs->kustomizations.at[i];
        int *done = CT_ENTRY(&overlays->searched, arena, ct_str_of(one->real), int);
        if (*done)
            continue;
        *done = 1;
        add_kustomization(overlays, arena, inputs, one->folder, one->real);
    }
    for (size_t i = 0; i < inputs->files.len; i++)
        search_above(overlays, arena, inputs, &inputs->files.at[i]);
    add_listed(options, overlays, result, inputs);
    for (size_t i = 0; overlays->all.len && i < inputs->files.len; i++) {
        ct_input *input = &inputs->files.at[i];
        ct_str real = ct_str_of(ct_or_empty(input->real));
        input->roles.is_resource = ct_table_get(&overlays->users, real) != NULL;
        input->roles.is_patch =
            !input->roles.is_resource && ct_table_get(&overlays->patch_files, real);
    }
}

const ct_overlays *ct_overlays_of(const ct_options *options, ct_result *result, ct_inputs *inputs) {
    if (!inputs->overlays) {
        ct_overlays *overlays = CT_NEW(&result->arena, ct_overlays);
        ct_kustomizations_read(options, overlays, result, inputs);
        inputs->overlays = overlays;
    }
    return inputs->overlays;
}

const char *ct_deployment_add(ct_overlays *overlays, ct_arena *arena, const ct_deployment *one) {
    ct_kustomization *by =
        CT_COPY(arena, (ct_kustomization){one->file,
                                          ct_node_string(CT_GET(one->settings, "targetNamespace")),
                                          ct_node_string(CT_GET(one->settings, "namePrefix")),
                                          ct_node_string(CT_GET(one->settings, "nameSuffix")),
                                          .is_deployment = true});
    const char *path = ct_arena_copy(arena, ct_node_string(one->path));
    const char *real = NULL;
    while (*path && !real && strlen(by->folder) > 1) {
        by->folder = ct_path_folder(arena, by->folder);
        real = ct_path_real(arena, ct_path_join(arena, by->folder, path));
    }
    if (!one->settings)
        return real;
    if (real)
        add_user(overlays, arena, real, by);
    const ct_node *patch = NULL;
    CT_EACH(patch, CT_GET(one->settings, "patches")) {
        ct_kustomize_entry entry = {{.kind = CT_LISTS_PATCH, .node = patch},
                                    .text = ct_node_string(CT_GET(patch, "patch"))};
        ct_kustomize_edits_add(arena, CT_COPY(arena, entry), &by->edits);
    }
    add_crd_edits(overlays, arena, by);
    overlays->has_deployments = true;
    return real;
}
