#include "base/file.h"

#include "base/str.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { PIECE = 256 * 1024 };

const char *ct_file_strerror(int error) {
    if (error == CT_FILE_TOO_BIG)
        return "it is larger than the limit of 1 GiB for a file";
    if (error == CT_FILE_CHANGED)
        return "it changed while crdtrim was working on it";
    return strerror(error);
}

int ct_file_open(ct_file *file, const char *path) {
    *file = (ct_file){0};
    file->fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (file->fd < 0 || fstat(file->fd, &file->stat) != 0)
        return errno;
    if (!S_ISREG(file->stat.st_mode))
        return ct_file_read_rest(file);
    if (file->stat.st_size > CT_MAX_FILE_BYTES)
        return CT_FILE_TOO_BIG;
    /* One byte more than it has, to notice that it grew. */
    ct_buf_reserve(&file->bytes, (size_t)file->stat.st_size + 1);
    return ct_file_read_more(file);
}

int ct_file_read_more(ct_file *file) {
    ct_buf *bytes = &file->bytes;
    bool regular = S_ISREG(file->stat.st_mode);
    if (!regular)
        ct_buf_reserve(bytes, PIECE);
    size_t room = bytes->cap - bytes->len - 1;
    ssize_t got = read(file->fd, bytes->data + bytes->len, room < PIECE ? room : PIECE);
    if (got < 0)
        return errno;
    bytes->len += (size_t)got;
    bytes->data[bytes->len] = '\0';
    size_t size = (size_t)file->stat.st_size;
    if (regular && (got ? bytes->len > size : bytes->len < size))
        return CT_FILE_CHANGED;
    file->done = got == 0;
    return bytes->len > CT_MAX_FILE_BYTES ? CT_FILE_TOO_BIG : 0;
}

int ct_file_read_rest(ct_file *file) {
    int error = 0;
    while (!error && !file->done)
        error = ct_file_read_more(file);
    return error;
}

void ct_file_close(ct_file *file) {
    if (file->fd >= 0)
        close(file->fd);
    file->fd = -1;
    ct_buf_free(&file->bytes);
}

int ct_file_read(const char *path, ct_buf *bytes) {
    ct_file file;
    int error = ct_file_open(&file, path);
    if (!error)
        error = ct_file_read_rest(&file);
    *bytes = file.bytes;
    file.bytes = (ct_buf){0};
    ct_file_close(&file);
    return error;
}

int ct_draft_open(ct_draft *draft, const char *path, const struct stat *like) {
    *draft = (ct_draft){.target = realpath(path, NULL)};
    if (!draft->target && !(draft->target = strdup(path)))
        ct_out_of_memory();
    /* Hidden and without a manifest's extension, in case a kill leaves it behind. */
    int folder = (int)(ct_path_name(draft->target) - draft->target);
    ct_buf name = {0};
    ct_buf_printf(&name, "%.*s.crdtrim-XXXXXX", folder, draft->target);
    int fd = mkostemp(name.data, O_CLOEXEC);
    if (fd < 0) {
        int error = errno;
        ct_buf_free(&name);
        ct_draft_discard(draft);
        return error;
    }
    draft->temporary = name.data;
    if (!(draft->stream = fdopen(fd, "w")))
        ct_out_of_memory();
    /* Only root may give a file away; for others the new file is theirs, as with any editor. */
    bool owned = fchown(fd, like->st_uid, like->st_gid) == 0;
    if (fchmod(fd, like->st_mode & (owned ? 07777U : 0777U)) == 0)
        return 0;
    int error = errno;
    ct_draft_discard(draft);
    return error;
}

static bool same_time(struct timespec a, struct timespec b) {
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

static bool is_unchanged(const char *path, const struct stat *was) {
    struct stat now;
    return stat(path, &now) == 0 && now.st_ino == was->st_ino && now.st_size == was->st_size &&
           same_time(now.st_mtim, was->st_mtim) && same_time(now.st_ctim, was->st_ctim);
}

int ct_draft_commit(ct_draft *draft, const struct stat *original) {
    int error = 0;
    if (fflush(draft->stream) != 0 || ferror(draft->stream) ||
        (original && fsync(fileno(draft->stream)) != 0))
        error = errno ? errno : EIO;
    if (fclose(draft->stream) != 0 && !error)
        error = errno;
    draft->stream = NULL;
    if (!error && original && !is_unchanged(draft->target, original))
        error = CT_FILE_CHANGED;
    if (!error && rename(draft->temporary, draft->target) != 0)
        error = errno;
    if (!error) {
        free(draft->temporary);
        draft->temporary = NULL;
    }
    ct_draft_discard(draft);
    return error;
}

void ct_draft_discard(ct_draft *draft) {
    if (draft->stream)
        fclose(draft->stream);
    if (draft->temporary)
        unlink(draft->temporary);
    free(draft->temporary);
    free(draft->target);
    *draft = (ct_draft){0};
}

int ct_file_write(const char *path, ct_str bytes) {
    struct stat like;
    if (stat(path, &like) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        like = (struct stat){.st_mode = S_IFREG | (0666 & ~mask), .st_uid = -1U, .st_gid = -1U};
    }
    if (!S_ISREG(like.st_mode) || ct_path_below(path, "/dev")) {
        FILE *stream = fopen(path, "ae");
        if (!stream)
            return errno;
        bool written = fwrite(bytes.ptr, 1, bytes.len, stream) == bytes.len;
        return fclose(stream) == 0 && written ? 0 : errno;
    }
    ct_draft draft;
    int error = ct_draft_open(&draft, path, &like);
    if (error)
        return error;
    fwrite(bytes.ptr, 1, bytes.len, draft.stream);
    return ct_draft_commit(&draft, NULL);
}

int ct_file_make_parents(const char *path) {
    ct_buf copy = {0};
    ct_buf_puts(&copy, path);
    int error = 0;
    for (size_t i = 1; i < copy.len && !error; i++) {
        if (copy.data[i] != '/')
            continue;
        copy.data[i] = '\0';
        if (mkdir(copy.data, 0777) != 0 && errno != EEXIST)
            error = errno;
        copy.data[i] = '/';
    }
    ct_buf_free(&copy);
    return error;
}

bool ct_file_is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool ct_file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

const char *ct_path_join(ct_arena *arena, const char *folder, const char *name) {
    if (!*folder || strcmp(folder, ".") == 0)
        return ct_arena_copy(arena, ct_str_of(name));
    const char *slash = ct_str_ends(ct_str_of(folder), "/") ? "" : "/";
    return ct_arena_printf(arena, "%s%s%s", folder, slash, name);
}

const char *ct_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *ct_path_folder(ct_arena *arena, const char *path) {
    size_t len = (size_t)(ct_path_name(path) - path);
    return len ? ct_arena_copy(arena, (ct_str){path, len > 1 ? len - 1 : 1}) : ".";
}

const char *ct_path_real(ct_arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = real ? ct_arena_copy(arena, ct_str_of(real)) : NULL;
    free(real);
    return copy;
}

const char *ct_path_below(const char *path, const char *folder) {
    size_t len = strlen(folder);
    if (len && folder[len - 1] == '/')
        len--;
    return strncmp(path, folder, len) == 0 && path[len] == '/' ? path + len + 1 : NULL;
}

const char *ct_path_local(ct_arena *arena, const char *path) {
    const char *here = ct_path_real(arena, ".");
    const char *real = ct_path_real(arena, path);
    return here && real ? ct_path_below(real, here) : NULL;
}
