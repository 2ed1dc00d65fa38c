#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* Hidden and without a manifest's extension, in case a kill leaves it behind. */
static char *temporary_name(const ct_draft *draft, const char *suffix) {
    ct_buf name = {0};
    int folder = (int)(ct_path_name(draft->target) - draft->target);
    ct_buf_printf(&name, "%.*s.%s", folder, draft->target, suffix);
    return name.data;
}

/* Where the file system allows it, a draft has no name until it is whole. */
static int create(ct_draft *draft) {
    char *folder = temporary_name(draft, "");
    int fd = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    free(folder);
    if (fd >= 0)
        return fd;
    char *name = temporary_name(draft, "crdtrim-XXXXXX");
    fd = mkostemp(name, O_CLOEXEC);
    if (fd >= 0)
        draft->temporary = name;
    else
        free(name);
    return fd;
}

static int give_name(ct_draft *draft) {
    struct stat info;
    if (fstat(fileno(draft->stream), &info) != 0)
        return errno;
    char self[40];
    char suffix[40];
    snprintf(self, sizeof self, "/proc/self/fd/%d", fileno(draft->stream));
    snprintf(suffix, sizeof suffix, "crdtrim-%jx", (uintmax_t)info.st_ino);
    char *name = temporary_name(draft, suffix);
    if (linkat(AT_FDCWD, self, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0) {
        draft->temporary = name;
        return 0;
    }
    int error = errno;
    free(name);
    return error;
}

int ct_draft_open(ct_draft *draft, const char *path, const struct stat *like) {
    *draft = (ct_draft){.target = realpath(path, NULL)};
    if (!draft->target && !(draft->target = strdup(path)))
        ct_out_of_memory();
    int fd = create(draft);
    if (fd < 0) {
        int error = errno;
        ct_draft_discard(draft);
        return error;
    }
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
    if (!error && !draft->temporary)
        error = give_name(draft);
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
    ct_put(draft.stream, bytes);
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
