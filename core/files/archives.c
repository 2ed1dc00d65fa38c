#include "files/archives.h"

#include "base/str.h"
#include "files/file.h"

#include <errno.h>

enum { MOST_LINKS = 40 };

void ct_archives_free(ct_archives *archives) {
    for (size_t i = 0; i < archives->buffers.len; i++)
        ct_buf_free(&archives->buffers.at[i]);
    ct_arena_free(&archives->arena);
    *archives = (ct_archives){0};
}

ct_str ct_archives_keep(ct_archives *archives, ct_buf *buffer) {
    ct_str bytes = ct_buf_str(buffer);
    CT_PUSH(&archives->arena, archives->buffers, *buffer);
    *buffer = (ct_buf){0};
    return bytes;
}

/* NULL, with the archive's error set, if there is no room for another. */
static ct_packed *child_of(ct_archives *archives, ct_packed *folder, ct_str name) {
    enum { COPIES_OF_A_PATH = 8 }; /* that walks make */
    ct_arena *arena = &archives->arena;
    ct_archive *archive = folder->archive;
    void **slot = ct_table_put(&archive->by_name, arena, name);
    if (*slot)
        return *slot;
    const char *real = ct_arena_printf(arena, "%s/%.*s", archive->top.real, CT_FMT(name));
    bool is_implied = name.ptr[name.len] != '\0';
    archive->error = ct_tar_charge(&archives->usage, COPIES_OF_A_PATH * strlen(real), is_implied);
    if (archive->error)
        return NULL;
    ct_packed *child = *slot = CT_NEW(arena, ct_packed);
    *child = (ct_packed){.archive = archive, .real = real, .name = ct_path_name(real)};
    CT_PUSH(arena, folder->children, child);
    return child;
}

/* `helm package` stores a subchart twice if charts/ has it both packed and unpacked. */
static bool is_repeat(const ct_tar_member *member, const ct_tar_member *earlier) {
    return earlier && earlier->type == member->type && strcmp(earlier->name, member->name) == 0 &&
           ct_str_equal(earlier->bytes, member->bytes);
}

static void add_member(ct_archives *archives, ct_archive *archive, const ct_tar_member *member) {
    ct_packed *at = &archive->top;
    ct_str rest = ct_str_of(member->name);
    while (at && rest.len && ct_packed_is_folder(at)) {
        ct_str segment = ct_str_cut(&rest, '/');
        at = child_of(archives, at, ct_str_between(member->name, segment.ptr + segment.len));
    }
    if (!at || is_repeat(member, at->member))
        return;
    bool is_taken = !ct_packed_is_folder(at) ||
                    (member->type != CT_TAR_FOLDER && (at->member || at->children.len));
    if (is_taken)
        archive->error =
            ct_arena_printf(&archives->arena, "it holds `%s` twice, with different content",
                            ct_path_below(at->real, archive->top.real));
    at->member = member;
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(ct_packed *const *)a)->name, (*(ct_packed *const *)b)->name);
}

static void sort_children(ct_packed *folder) {
    CT_SORT(folder->children, compare_names);
    for (size_t i = 0; i < folder->children.len; i++)
        sort_children(folder->children.at[i]);
}

void ct_archives_add_path(ct_archives *archives, const ct_archive *archive, const char *path) {
    ct_str key = ct_str_of(ct_arena_strdup(&archives->arena, path));
    key.len -= key.len > 1 && ct_str_ends(key, "/");
    *ct_table_put(&archives->by_path, &archives->arena, key) = (void *)archive;
}

void ct_archives_add(ct_archives *archives, ct_archive *archive, const char *real) {
    const ct_packed top = {
        .archive = archive, .real = ct_arena_strdup(&archives->arena, real), .name = ""};
    archive->top = top;
    for (size_t i = 0; !archive->error && i < archive->members.len; i++)
        add_member(archives, archive, &archive->members.at[i]);
    if (archive->error) {
        archive->top = top;
        archive->members.len = 0;
        archive->by_name = (ct_table){0};
    }
    sort_children(&archive->top);
    ct_archives_add_path(archives, archive, real);
    ct_archives_add_path(archives, archive, archive->path);
}

static const ct_packed *find(const ct_archive *archive, ct_str name, int *links) {
    const ct_packed *at = &archive->top;
    ct_buf key = {0};
    while (at && name.len) {
        key.len = 0;
        if (at != &archive->top)
            ct_buf_printf(&key, "%s/", ct_path_below(at->real, archive->top.real));
        ct_buf_add(&key, ct_str_cut(&name, '/'));
        at = ct_table_get(&archive->by_name, ct_buf_str(&key));
        if (at && at->member && at->member->type == CT_TAR_LINK)
            at = ++*links <= MOST_LINKS ? find(archive, at->member->bytes, links) : NULL;
    }
    ct_buf_free(&key);
    return at;
}

const ct_packed *ct_archive_find(const ct_archive *archive, ct_str name) {
    return find(archive, name, &(int){0});
}

const ct_packed *ct_archives_find(const ct_archives *archives, const char *path) {
    ct_str whole = ct_str_of(path);
    for (size_t end = archives && archives->by_path.len ? whole.len : 0; end-- > 0;) {
        const ct_archive *archive =
            path[end] == '/' ? ct_table_get(&archives->by_path, (ct_str){path, end}) : NULL;
        if (archive)
            return ct_archive_find(archive, ct_str_from(whole, end + 1));
    }
    return NULL;
}

bool ct_archives_exists(const ct_archives *archives, const char *path) {
    return ct_archives_find(archives, path) || ct_file_exists(path);
}

bool ct_archives_is_folder(const ct_archives *archives, const char *path) {
    const ct_packed *packed = ct_archives_find(archives, path);
    return packed ? ct_packed_is_folder(packed) : ct_file_is_folder(path);
}

int ct_archives_read(const ct_archives *archives, ct_arena *arena, const char *path,
                     ct_str *bytes) {
    const ct_packed *packed = ct_archives_find(archives, path);
    *bytes = CT_STR("");
    if (packed && ct_packed_is_folder(packed))
        return EISDIR;
    if (packed) {
        *bytes = packed->member->bytes;
        return 0;
    }
    ct_buf buffer = {0};
    int error = ct_file_read(path, &buffer);
    *bytes = ct_buf_finish(&buffer, arena);
    return error;
}
