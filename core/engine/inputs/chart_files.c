#include "engine/inputs/chart_files.h"

#include "engine/unseen.h"
#include "files/file.h"
#include "package/crd_files.h"
#include "package/detect.h"

const char *ct_chart_above(ct_result *result, const char *path) {
    ct_arena *arena = &result->arena;
    const char *inner = ct_path_join(arena, path, "any");
    if (!ct_package_is_template(&result->archives, arena, inner) &&
        !ct_package_is_in_crds(&result->archives, arena, inner))
        return NULL;
    const char *above = ct_path_absolute(arena, path);
    while (strlen(above) > 1 && !ct_is_chart(&result->archives, arena, above))
        above = ct_path_folder(arena, above);
    return strlen(above) > 1 ? above : NULL;
}

void ct_chart_files_enter(ct_chart_files *files, const ct_walk_entry *folder) {
    ct_result *result = files->result;
    ct_arena *arena = &result->arena;
    const char *chart = ct_is_chart(&result->archives, arena, folder->path) ? folder->path : NULL;
    if (!chart && !folder->parent)
        chart = ct_chart_above(result, folder->path);
    if (!chart)
        return;
    ct_crd_files found = ct_crd_files_of(ct_package_open(
        &result->opened_packages, &result->archives, arena, CT_PACKAGE_HELM, chart));
    for (size_t i = 0; i < found.len; i++) {
        ct_str real = ct_str_of(found.at[i].real);
        for (size_t len = 1; len <= real.len; len++)
            if (len == real.len || real.ptr[len] == '/')
                *ct_table_put(&files->by_real, arena, ct_str_slice(real, 0, len)) = &found.at[i];
    }
}

bool ct_chart_files_lead(const ct_chart_files *files, const ct_walk_entry *entry) {
    return entry->real && ct_table_get(&files->by_real, ct_str_of(entry->real));
}

bool ct_chart_files_take(ct_chart_files *files, const ct_walk_entry *file) {
    const ct_crd_file *found = ct_table_get(&files->by_real, ct_str_of(file->real));
    if (!found || found->is_readable)
        return found != NULL;
    *ct_table_put(&files->by_real, &files->result->arena, ct_str_of(found->real)) = NULL;
    if (files->records_unseen)
        ct_finding_advise(
            &files->result->arena,
            ct_unseen_record(
                files->result, CT_UNSEEN_CRDS, (ct_place){.file = file->path},
                "Helm may install a CRD from this file, which crdtrim cannot read without rendering it"),
            "pass --render, to check what Helm prints");
    return false;
}
