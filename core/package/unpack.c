#include "package/unpack.h"

#include "base/str.h"
#include "files/file.h"
#include "package/detect.h"
#include "package/image.h"

#include <fcntl.h>
#include <unistd.h>

/* A packed chart has one folder at its top. macOS adds hidden files beside it. */
static bool is_chart(const ct_archive *archive) {
    const ct_packed *folder = NULL;
    for (size_t i = 0; i < archive->top.children.len; i++) {
        const ct_packed *child = archive->top.children.at[i];
        if (folder && child->name[0] != '.')
            return false;
        folder = child->name[0] == '.' ? folder : child;
    }
    for (size_t i = 0; folder && i < folder->children.len; i++)
        if (strcmp(folder->children.at[i]->name, ct_package_marker(CT_PACKAGE_HELM)) == 0)
            return true;
    return false;
}

static ct_archive *new_archive(ct_archives *archives, const char *path, const ct_archive *outer) {
    ct_archive *archive =
        CT_COPY(&archives->arena, (ct_archive){.path = ct_arena_strdup(&archives->arena, path),
                                               .outer = outer,
                                               .stat = {.st_mode = 0644}});
    size_t depth = 1;
    for (; outer; outer = outer->outer)
        depth++;
    if (depth > CT_MAX_ARCHIVE_NESTING)
        archive->error = "it passes the limit of 10 archives within each other";
    return archive;
}

/* Helm takes the `.` of `tar czf c.tgz -C chart .` for the top folder. Here that needs a name. */
static void name_top_folder(ct_arena *arena, ct_tar_members members) {
    bool is_dot = false;
    for (size_t i = 0; i < members.len; i++)
        is_dot |= members.at[i].starts_with_dot &&
                  strcmp(members.at[i].name, ct_package_marker(CT_PACKAGE_HELM)) == 0;
    for (size_t i = 0; is_dot && i < members.len; i++) {
        ct_tar_member *member = &members.at[i];
        member->name = ct_path_join(arena, "chart", member->name);
        if (member->type == CT_TAR_LINK)
            member->bytes = ct_str_of(ct_path_join(arena, "chart", member->bytes.ptr));
    }
}

static void add(ct_archives *archives, ct_archive *archive, const char *real, ct_str bytes) {
    if (!archive->error && ct_gzip_starts(bytes))
        name_top_folder(&archives->arena, archive->members);
    ct_archives_add(archives, archive, real);
    if (archive->error || !ct_gzip_starts(bytes) || !is_chart(archive))
        return;
    archive->kind = CT_ARCHIVE_CHART;
    archive->bytes = bytes;
    size_t unpacked = 0;
    for (size_t i = 0; i < archive->members.len; i++)
        unpacked += archive->members.at[i].bytes.len;
    if (unpacked > CT_MAX_CHART_BYTES)
        archive->error = "it unpacks to more than the 100 MiB that Helm loads";
}

/* Of an image only package.yaml stays in memory, since the other layers may be far larger. */
static void unpack_outermost(ct_archives *archives, ct_archive *archive, const char *real,
                             ct_buf *buffer) {
    ct_arena arena = {0};
    ct_tar_usage usage = archives->usage;
    ct_str bytes = ct_buf_str(buffer);
    const char *error = ct_tar_charge(&usage, bytes.len, 0);
    error = error ? error : ct_tar_read(&arena, bytes, NULL, &usage, &archive->members);
    bool is_image = !error && ct_image_is(archive->members);
    bool keeps = is_image ? ct_image_open(archives, archive, NULL) : !error;
    if (error)
        *archive =
            (ct_archive){.path = archive->path, .error = ct_arena_strdup(&archives->arena, error)};
    if (keeps) {
        archives->usage = usage;
        ct_arena_adopt(&archives->arena, &arena);
        ct_archives_keep(archives, buffer);
    }
    add(archives, archive, real, keeps && !is_image ? bytes : CT_STR(""));
    ct_arena_free(&arena);
    ct_buf_free(buffer);
}

const ct_archive *ct_unpack_buffer(ct_archives *archives, const char *path, ct_buf *buffer) {
    ct_archive *archive = new_archive(archives, path, NULL);
    unpack_outermost(archives, archive, path, buffer);
    return archive;
}

static bool starts_as_archive(const char *path) {
    char head[CT_TAR_HEAD];
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t len = fd < 0 ? -1 : read(fd, head, sizeof head);
    if (fd >= 0)
        close(fd);
    return len > 0 && ct_tar_starts((ct_str){head, (size_t)len});
}

static const ct_archive *unpack_from_disk(ct_archives *archives, const ct_walk_entry *entry) {
    if (!starts_as_archive(entry->real))
        return NULL;
    ct_archive *archive = new_archive(archives, entry->path, NULL);
    ct_file file;
    int error = ct_file_open(&file, entry->real);
    archive->error = ct_tar_charge(&(ct_tar_usage){archives->usage.bytes, 0}, file.size, 0);
    if (!error && !archive->error)
        error = ct_file_read_rest(&file);
    if (error)
        archive->error = ct_arena_strdup(&archives->arena, ct_file_strerror(error));
    archive->stat = file.stat;
    if (archive->error)
        ct_archives_add(archives, archive, entry->real);
    else
        unpack_outermost(archives, archive, entry->real, &file.bytes);
    ct_file_close(&file);
    return archive;
}

static const ct_archive *unpack_member(ct_archives *archives, const ct_walk_entry *entry) {
    ct_str bytes = entry->packed->member->bytes;
    if (!ct_tar_starts(bytes))
        return NULL;
    ct_archive *archive = new_archive(archives, entry->path, entry->packed->archive);
    if (!archive->error)
        archive->error =
            ct_tar_read(&archives->arena, bytes, NULL, &archives->usage, &archive->members);
    add(archives, archive, entry->real, bytes);
    return archive;
}

static const ct_archive *opened_before(ct_archives *archives, const ct_walk_entry *entry) {
    ct_archive *archive = ct_table_get(&archives->by_path, ct_str_of(entry->real));
    if (archive)
        ct_archives_add_path(archives, archive, entry->path);
    return archive;
}

const ct_archive *ct_unpack_file(ct_archives *archives, const ct_walk_entry *file) {
    const ct_archive *archive = opened_before(archives, file);
    if (archive)
        return archive;
    return file->packed ? unpack_member(archives, file) : unpack_from_disk(archives, file);
}

const ct_archive *ct_unpack_layout(ct_archives *archives, const ct_walk_entry *folder) {
    if (!ct_file_exists(ct_path_join(&archives->arena, folder->path, "oci-layout")))
        return NULL;
    const ct_archive *known = opened_before(archives, folder);
    if (known)
        return known;
    ct_archive *archive = new_archive(archives, folder->path, NULL);
    ct_image_open(archives, archive, folder->path);
    ct_archives_add(archives, archive, folder->real);
    return archive;
}

bool ct_is_packed_subchart(const ct_archives *archives, ct_arena *arena,
                           const ct_walk_entry *entry) {
    const char *name = ct_path_name(entry->path);
    if (entry->type != CT_WALK_FILE || !entry->parent || !ct_str_ends(ct_str_of(name), ".tgz") ||
        strchr("._", name[0]))
        return false;
    const ct_walk_entry *folder = entry->parent;
    const char *path = folder->parent ? folder->path : folder->real;
    return strcmp(ct_path_name(path), "charts") == 0 &&
           ct_is_chart(archives, arena, ct_path_folder(arena, path));
}

bool ct_archive_is_signed(const ct_archives *archives, ct_arena *arena, const ct_archive *archive) {
    return ct_archives_exists(archives, ct_arena_printf(arena, "%s.prov", archive->path)) ||
           ct_archives_exists(archives, ct_arena_printf(arena, "%s.prov", archive->top.real));
}
