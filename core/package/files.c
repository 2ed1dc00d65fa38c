#include "package/files.h"

#include "base/os.h"
#include "files/file.h"
#include "manifest/source.h"
#include "package/unpack.h"

/* Links between folders can multiply the entries without ever forming a loop. */
enum { MAX_ENTRIES = 100000 };

typedef struct reader {
    ct_package_files *files;
    const char *top; /* below the package's folder */
    const ct_helmignore *ignore;
    size_t entries;
} reader;

bool ct_package_fail(ct_package_files *files, const char *path, const char *cause) {
    if (!files->error.what)
        files->error = (ct_unseen){{.file = path}, cause};
    return false;
}

bool ct_package_read_text(ct_package_files *files, const char *path, ct_str *text) {
    const char *cause = NULL;
    return ct_source_read_text(files->archives, files->arena, path, text, &cause) ||
           ct_package_fail(files, ct_arena_strdup(files->arena, path), cause);
}

void ct_package_add_role(ct_package_files *files, const ct_member *member, unsigned role) {
    *CT_ENTRY(&files->roles, files->arena, ct_str_of(member->real_path), unsigned) |= role;
}

void ct_unseen_add(ct_unseen_list *list, ct_arena *arena, ct_place place, const char *what) {
    enum { MOST = 20 };
    for (size_t i = 0; i < list->len; i++)
        if (strcmp(list->at[i].place.file, place.file) == 0 && strcmp(list->at[i].what, what) == 0)
            return;
    if (list->len < MOST)
        CT_PUSH(arena, *list, (ct_unseen){place, what});
}

ct_str ct_member_bytes(const ct_member *member, const ct_table *rewritten) {
    const ct_str *bytes = rewritten ? ct_table_get(rewritten, ct_str_of(member->real_path)) : NULL;
    if (!bytes)
        return member->bytes;
    return bytes->ptr ? *bytes : CT_STR("");
}

static bool cannot_read(ct_package_files *files, const char *path, int error) {
    return ct_package_fail(
        files, path, ct_arena_printf(files->arena, "cannot read: %s", ct_file_strerror(error)));
}

static bool add_file(ct_package_files *files, const char *name, const ct_walk_entry *entry) {
    ct_member member = {
        .name = name, .path = entry->path, .real_path = entry->real, .packed = entry->packed};
    int error = ct_archives_read(files->archives, files->arena, entry->real, &member.bytes);
    member.is_unreadable = error && !cannot_read(files, entry->path, error);
    member.bytes = error ? CT_STR("") : member.bytes;
    struct stat info;
    if (entry->packed) {
        member.mtime = entry->packed->member->mtime;
    } else if (stat(entry->real, &info) == 0) {
        member.mtime = ct_os_modified(&info).tv_sec;
        member.mtime_nanoseconds = ct_os_modified(&info).tv_nsec;
    }
    CT_PUSH(files->arena, files->members, member);
    return !error;
}

/* False, with the error recorded, if a package cannot hold the entry. */
static bool add_entry(ct_package_files *files, const char *name, const ct_walk_entry *entry) {
    if (entry->error)
        return cannot_read(files, entry->path, entry->error);
    if (entry->type == CT_WALK_FILE)
        return add_file(files, name, entry);
    if (entry->type == CT_WALK_OTHER)
        return ct_package_fail(files, entry->path, "a package can hold only files and folders");
    return !ct_walk_is_loop(entry) ||
           ct_package_fail(files, entry->path, "this link leads to a folder that holds it");
}

static ct_walk_step visit(void *context, ct_walk_entry *entry) {
    reader *r = context;
    ct_package_files *files = r->files;
    if (++r->entries > MAX_ENTRIES) {
        files->is_partial = true;
        ct_package_fail(files, files->folder,
                        "this package is over the limit of 100,000 files and folders");
        return CT_WALK_STOP;
    }
    const char *name = ct_path_join(files->arena, r->top, entry->relative);
    bool is_folder = entry->type == CT_WALK_FOLDER;
    /* `helm package` has applied .helmignore, and Helm does not do so again. */
    bool is_packed = entry->packed && entry->packed->archive->kind == CT_ARCHIVE_CHART;
    if (entry->parent && !is_packed && ct_helmignore_hides(r->ignore, name, is_folder))
        return CT_WALK_NEXT;
    if (!add_entry(files, name, entry))
        return CT_WALK_NEXT;
    if (ct_is_packed_subchart(files->archives, files->arena, entry))
        entry->archive = ct_unpack_file(files->archives, entry);
    if (!entry->archive || entry->archive->error)
        return is_folder ? CT_WALK_ENTER : CT_WALK_NEXT;
    files->members.at[files->members.len - 1].is_unpacked = true;
    return CT_WALK_ENTER;
}

void ct_package_walk(ct_package_files *files, const char *name, const ct_helmignore *ignore) {
    const char *path = *name ? ct_path_join(files->arena, files->folder, name) : files->folder;
    ct_walk(files->archives, files->arena, path, visit, &(reader){files, name, ignore, 0});
}

unsigned ct_package_roles(const ct_package_files *files, const char *real_path) {
    const unsigned *roles = ct_table_get(&files->roles, ct_str_of(real_path));
    return roles ? *roles : 0;
}
