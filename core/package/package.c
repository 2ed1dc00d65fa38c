#include "package/package.h"

#include "files/file.h"
#include "package/gzip.h"
#include "package/release.h"

static bool load_bundle(ct_package_files *files) {
    const ct_helmignore nothing = {0};
    if (!ct_package_walk(files, "manifests", &nothing) ||
        !ct_package_walk(files, "metadata", &nothing))
        return false;
    for (size_t i = 0; i < files->members.len; i++)
        ct_package_mark_counted(files, &files->members.at[i]);
    return true;
}

static int64_t bundle_bytes(const ct_package_files *files, const ct_table *rewritten) {
    int64_t sum = 0;
    for (size_t i = 0; i < files->members.len; i++)
        sum += ct_base64_bytes(ct_gzip_bytes(ct_member_bytes(&files->members.at[i], rewritten)));
    return sum;
}

ct_package_files *ct_package_load(ct_archives *archives, ct_arena *arena, ct_package_type type,
                                  const char *folder, const char *rendered, ct_place *error_place,
                                  const char **error) {
    ct_package_files *files = CT_NEW(arena, ct_package_files);
    files->arena = arena;
    files->archives = archives;
    files->type = type;
    files->folder = ct_arena_copy(arena, ct_str_of(folder));
    files->place = (ct_place){ct_path_join(arena, folder, ct_package_marker(type)), 1, 1};
    if (type == CT_PACKAGE_HELM ? ct_chart_load(files, rendered) : load_bundle(files))
        return files;
    *error_place = files->error_place;
    *error = files->error;
    return NULL;
}

const char *ct_package_file_at(const ct_package_files *files, size_t index) {
    return index < files->members.len ? files->members.at[index].real_path : NULL;
}

bool ct_package_counts(const ct_package_files *files, const char *real_path) {
    return ct_table_get(&files->counted, ct_str_of(real_path)) != NULL;
}

void ct_package_measure(const ct_package_files *files, const ct_table *rewritten,
                        ct_package *package) {
    *package = (ct_package){.type = files->type,
                            .path = files->folder,
                            .place = files->place,
                            .largest_file = files->place.file};
    for (size_t i = 0; i < files->members.len; i++) {
        const ct_member *member = &files->members.at[i];
        int64_t bytes = (int64_t)ct_member_bytes(member, rewritten).len;
        if (bytes > package->largest_file_bytes) {
            package->largest_file = member->path;
            package->largest_file_bytes = bytes;
        }
    }
    if (files->type == CT_PACKAGE_HELM)
        ct_release_measure(files, rewritten, package);
    else
        package->packed_bytes = bundle_bytes(files, rewritten);
}
