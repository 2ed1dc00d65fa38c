#include "files/file.h"
#include "package/files.h"
#include "package/gzip.h"

#include <limits.h>
#include <unistd.h>

static const char *const markers[] = {
    [CT_PACKAGE_HELM] = "Chart.yaml", [CT_PACKAGE_OLM] = "metadata/annotations.yaml"};

static bool has_marker(ct_arena *arena, const char *folder, ct_package_type type) {
    return ct_file_exists(ct_path_join(arena, folder, markers[type]));
}

bool ct_package_detect(ct_arena *arena, const char *folder, ct_package_type *type) {
    if (has_marker(arena, folder, CT_PACKAGE_HELM)) {
        *type = CT_PACKAGE_HELM;
        return true;
    }
    if (!has_marker(arena, folder, CT_PACKAGE_OLM) ||
        !ct_file_is_folder(ct_path_join(arena, folder, "manifests")))
        return false;
    *type = CT_PACKAGE_OLM;
    return true;
}

/* Links stay unresolved: a link in templates/ is a template, wherever it points. */
static void add_absolute_path(ct_buf *out, const char *path) {
    char working[PATH_MAX];
    if (path[0] != '/' && getcwd(working, sizeof working))
        ct_buf_puts(out, working);
    for (ct_str rest = ct_str_of(path); rest.len;) {
        ct_str segment = ct_str_cut(&rest, '/');
        if (ct_str_is(segment, "..")) {
            while (out->len && out->data[--out->len] != '/')
                continue;
        } else if (segment.len && !ct_str_is(segment, ".")) {
            ct_buf_putc(out, '/');
            ct_buf_add(out, segment);
        }
    }
    ct_buf_add(out, CT_STR("")); /* restores the NUL after a step back */
}

bool ct_package_is_template(ct_arena *arena, const char *path) {
    ct_buf absolute = {0};
    add_absolute_path(&absolute, path);
    bool found = false;
    for (const char *at = absolute.data; !found && (at = strstr(at, "/templates/")); at++)
        found = has_marker(arena, ct_arena_copy(arena, ct_str_between(absolute.data, at + 1)),
                           CT_PACKAGE_HELM);
    ct_buf_free(&absolute);
    return found;
}

bool ct_package_fail(ct_package_files *files, const char *path, const char *cause) {
    files->error_place = (ct_place){.file = path};
    files->error = cause;
    return false;
}

void ct_package_mark_counted(ct_package_files *files, const ct_member *member) {
    *ct_table_put(&files->counted, files->arena, ct_str_of(member->real_path)) = files;
}

bool ct_package_counts(const ct_package_files *files, const char *real_path) {
    return ct_table_get(&files->counted, ct_str_of(real_path)) != NULL;
}

ct_str ct_member_bytes(const ct_member *member, const ct_table *rewritten) {
    const ct_str *bytes = rewritten ? ct_table_get(rewritten, ct_str_of(member->real_path)) : NULL;
    return bytes ? *bytes : member->bytes;
}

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

ct_package_files *ct_package_load(ct_arena *arena, ct_package_type type, const char *folder,
                                  const char *rendered, ct_place *error_place, const char **error) {
    ct_package_files *files = CT_NEW(arena, ct_package_files);
    files->arena = arena;
    files->type = type;
    files->folder = ct_arena_copy(arena, ct_str_of(folder));
    files->place = (ct_place){ct_path_join(arena, folder, markers[type]), 1, 1};
    if (type == CT_PACKAGE_HELM ? ct_helm_load(files, rendered) : load_bundle(files))
        return files;
    *error_place = files->error_place;
    *error = files->error;
    return NULL;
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
        ct_helm_measure(files, rewritten, package);
    else
        package->packed_bytes = bundle_bytes(files, rewritten);
}
