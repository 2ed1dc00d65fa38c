#include "files/file.h"

#include "base/os.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* Hidden and without a manifest's extension, in case a kill leaves it behind. */
static char *temporary_name(const ct_atomic_file *file, const char *suffix) {
    ct_buf name = {0};
    int folder = (int)(ct_path_name(file->target) - file->target);
    ct_buf_printf(&name, "%.*s.%s", folder, file->target, suffix);
    return name.data;
}

/* Where the file system allows it, the new file has no name until it is whole. */
static int create(ct_atomic_file *file) {
    char *folder = temporary_name(file, "");
    int fd = ct_os_open_unnamed(folder);
    free(folder);
    if (fd >= 0)
        return fd;
    char *name = temporary_name(file, "crdtrim-XXXXXX");
    fd = mkostemp(name, O_CLOEXEC);
    if (fd >= 0)
        file->temporary = name;
    else
        free(name);
    return fd;
}

static int give_name(ct_atomic_file *file) {
    struct stat info;
    if (fstat(fileno(file->stream), &info) != 0)
        return errno;
    char suffix[40];
    snprintf(suffix, sizeof suffix, "crdtrim-%jx", (uintmax_t)info.st_ino);
    char *name = temporary_name(file, suffix);
    if (ct_os_link_unnamed(fileno(file->stream), name) == 0) {
        file->temporary = name;
        return 0;
    }
    int error = errno;
    free(name);
    return error;
}

int ct_atomic_file_open(ct_atomic_file *file, const char *path, const struct stat *like) {
    *file = (ct_atomic_file){.target = realpath(path, NULL)};
    if (!file->target && !(file->target = strdup(path)))
        ct_out_of_memory();
    int fd = create(file);
    if (fd >= 0 && !(file->stream = fdopen(fd, "w")))
        ct_out_of_memory();
    /* Only root may give a file away; for others the new file is theirs, as with any editor. */
    bool owned = fd >= 0 && fchown(fd, like->st_uid, like->st_gid) == 0;
    if (fd >= 0 && fchmod(fd, like->st_mode & (owned ? 07777U : 0777U)) == 0)
        return 0;
    int error = errno;
    ct_atomic_file_discard(file);
    return error;
}

static bool same_time(struct timespec a, struct timespec b) {
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

static bool is_unchanged(const char *path, const struct stat *was) {
    struct stat now;
    return stat(path, &now) == 0 && now.st_ino == was->st_ino && now.st_size == was->st_size &&
           same_time(ct_os_modified(&now), ct_os_modified(was)) &&
           same_time(ct_os_status_changed(&now), ct_os_status_changed(was));
}

int ct_atomic_file_commit(ct_atomic_file *file, const struct stat *original) {
    int error = 0;
    if (fflush(file->stream) != 0 || ferror(file->stream) ||
        (original && ct_os_sync(fileno(file->stream)) != 0))
        error = errno ? errno : EIO;
    if (!error && !file->temporary)
        error = give_name(file);
    if (fclose(file->stream) != 0 && !error)
        error = errno;
    file->stream = NULL;
    if (!error && original && !is_unchanged(file->target, original))
        error = CT_FILE_CHANGED;
    if (!error && rename(file->temporary, file->target) != 0)
        error = errno;
    if (!error) {
        free(file->temporary);
        file->temporary = NULL;
    }
    ct_atomic_file_discard(file);
    return error;
}

void ct_atomic_file_discard(ct_atomic_file *file) {
    if (file->stream)
        fclose(file->stream);
    if (file->temporary)
        unlink(file->temporary);
    free(file->temporary);
    free(file->target);
    *file = (ct_atomic_file){0};
}

int ct_file_write(const char *path, ct_str bytes) {
    struct stat like;
    if (stat(path, &like) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        like = (struct stat){.st_mode = S_IFREG | (0666 & ~mask), .st_uid = -1U, .st_gid = -1U};
    }
    if (!S_ISREG(like.st_mode) || ct_os_is_descriptor(path)) {
        FILE *stream = fopen(path, "ae");
        if (!stream)
            return errno;
        bool written = fwrite(bytes.ptr, 1, bytes.len, stream) == bytes.len;
        return fclose(stream) == 0 && written ? 0 : errno;
    }
    ct_atomic_file file;
    int error = ct_atomic_file_open(&file, path, &like);
    if (error)
        return error;
    ct_put(file.stream, bytes);
    return ct_atomic_file_commit(&file, NULL);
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
