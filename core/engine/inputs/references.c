#include "engine/inputs/references.h"

#include "files/file.h"
#include "files/walk.h"
#include "usage/scan.h"

static const char *kustomization_in(const ct_archives *archives, ct_arena *arena,
                                    const char *folder) {
    for (const char *const *name = ct_kustomization_names; *name; name++) {
        const char *path = ct_path_join(arena, folder, *name);
        if (ct_archives_exists(archives, path))
            return path;
    }
    return NULL;
}

static const char *beside(ct_arena *arena, ct_reference reference) {
    return reference.path[0] == '/'
               ? reference.path
               : ct_path_join(arena, ct_path_folder(arena, reference.place.file), reference.path);
}

static const char *find_resource(const ct_archives *archives, ct_arena *arena,
                                 ct_reference reference) {
    const char *path = beside(arena, reference);
    if (ct_archives_is_folder(archives, path))
        return kustomization_in(archives, arena, path);
    /* Never a pipe or a device, which could keep the run waiting. */
    return ct_archives_find(archives, path) || ct_file_size(path) >= 0 ? path : NULL;
}

const char *ct_path_in_repository(ct_arena *arena, const char *file, const char *from_top) {
    file = ct_path_real(arena, file);
    const char *nearest = NULL;
    for (const char *top = file; top && strcmp(top = ct_path_folder(arena, top), "/") != 0;) {
        const char *path = ct_path_real(arena, ct_path_join(arena, top, from_top));
        bool is_inside = path && (strcmp(path, top) == 0 || ct_path_below(path, top));
        path = is_inside ? path : NULL;
        bool is_top = ct_file_exists(ct_path_join(arena, top, ".git"));
        /* A path such as `./` is there in any folder. */
        if (is_top || (!nearest && path && strcmp(path, top) != 0))
            nearest = path;
        if (is_top)
            break;
    }
    return nearest;
}

static const char *find_flux_path(const ct_archives *archives, ct_arena *arena,
                                  ct_reference reference) {
    const char *nearest = ct_path_in_repository(arena, reference.place.file, reference.path);
    if (!nearest || !ct_file_is_folder(nearest))
        return NULL;
    /* Flux applies all of a folder that has no kustomization. */
    const char *kustomization = kustomization_in(archives, arena, nearest);
    return kustomization ? kustomization : nearest;
}

static bool has_subchart(ct_usage *usage, ct_reference reference) {
    ct_arena *arena = usage->arena;
    const char *folder = ct_path_join(arena, ct_path_folder(arena, reference.place.file), "charts");
    for (size_t i = 0; i < usage->charts.len; i++)
        if (strcmp(usage->charts.at[i].text, reference.chart) == 0 &&
            ct_path_below(usage->charts.at[i].place.file, folder))
            return true;
    return false;
}

static const char *find_dependency(const ct_archives *archives, ct_arena *arena,
                                   ct_reference reference) {
    /* A link in charts/ is known by where it leads, and so is not found among the subcharts. */
    if (!*reference.path)
        reference.path = ct_path_join(arena, "charts", reference.chart);
    const char *folder = beside(arena, reference);
    return ct_archives_exists(archives, ct_path_join(arena, folder, "Chart.yaml")) ? folder : NULL;
}

static ct_walk_step stop_at_content(void *context, ct_walk_entry *entry) {
    (void)context;
    ct_str name = ct_str_of(ct_path_name(entry->path));
    if (entry->error ||
        (entry->parent && ct_str_any(name, ct_str_starts, CT_WORDS(".", "Kptfile", "vendir."))))
        return CT_WALK_NEXT;
    if (entry->type == CT_WALK_FOLDER)
        return ct_walk_is_loop(entry) ? CT_WALK_NEXT : CT_WALK_ENTER;
    return entry->type == CT_WALK_FILE ? CT_WALK_STOP : CT_WALK_NEXT;
}

static const char *find_fetched(const ct_archives *archives, ct_arena *arena,
                                ct_reference reference) {
    const char *folder = beside(arena, reference);
    return ct_walk(archives, arena, folder, stop_at_content, NULL) ? NULL : folder;
}

const char *ct_reference_follow(const ct_archives *archives, ct_usage *usage,
                                ct_reference reference) {
    static const struct {
        const char *(*find)(const ct_archives *, ct_arena *, ct_reference);
        const char *missing;
    } kinds[] = {
        [CT_TO_RESOURCE] = {find_resource, "a kustomize resource that is remote or missing"},
        [CT_TO_CARRIED_FILE] = {find_resource, "a generator whose file is missing"},
        [CT_TO_FLUX_PATH] = {find_flux_path, "a Flux Kustomization whose path is not at hand"},
        [CT_TO_FETCHED] = {find_fetched, "a source of vendir or kpt whose files are not at hand"},
        [CT_TO_DEPENDENCY] = {find_dependency, "a chart dependency that is not in charts/"}};
    ct_arena *arena = usage->arena;
    if (reference.kind == CT_TO_DEPENDENCY && has_subchart(usage, reference))
        return NULL;
    const char *path = kinds[reference.kind].find(archives, arena, reference);
    /* Keys and passwords are often kept out of a repository. */
    if (!path && (reference.kind != CT_TO_CARRIED_FILE || ct_is_manifest_name(reference.path)))
        ct_usage_hide_kinds(usage, reference.place, kinds[reference.kind].missing);
    /* What lies in an archive has been read with the rest of it. */
    const char *real = path ? ct_path_real(arena, path) : NULL;
    const char *working = ct_path_real(arena, ".");
    if (!real || !working || reference.place.file[0] == '/')
        return real;
    return strcmp(real, working) == 0 ? "." : ct_path_from(arena, working, real);
}
