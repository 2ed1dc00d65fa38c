#include "files/file.h"

#include "base/os.h"

#include <errno.h>
#include <fcntl.h>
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
    bool is_stdin = strcmp(path, "-") == 0;
    file->fd = is_stdin ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (file->fd < 0 || fstat(file->fd, &file->stat) != 0)
        return errno;
    if (!S_ISREG(file->stat.st_mode))
        return ct_file_read_rest(file);
    /* Another program may have read the start of a descriptor that it shares with this one. */
    off_t start = is_stdin || ct_os_is_descriptor(path) ? lseek(file->fd, 0, SEEK_CUR) : 0;
    if (start < 0)
        return errno;
    file->size = start < file->stat.st_size ? (size_t)(file->stat.st_size - start) : 0;
    if (file->size > CT_MAX_FILE_BYTES)
        return CT_FILE_TOO_BIG;
    /* One byte more than it has, to notice that it grew. */
    ct_buf_reserve(&file->bytes, file->size + 1);
    ct_os_advise_large(file->bytes.data, file->bytes.cap);
    return ct_file_read_more(file);
}

ct_file ct_file_borrow(ct_str bytes) {
    return (ct_file){.bytes = {(char *)bytes.ptr, bytes.len, bytes.len + 1},
                     .fd = -1,
                     .done = true,
                     .is_borrowed = true};
}

int ct_file_read_more(ct_file *file) {
    ct_buf *bytes = &file->bytes;
    bool regular = S_ISREG(file->stat.st_mode);
    /* Grow only a full buffer: growing early would double it just short of the limit. */
    if (!regular && bytes->len + 1 >= bytes->cap)
        ct_buf_reserve(bytes, PIECE);
    size_t room = bytes->cap - bytes->len - 1;
    size_t asked = CT_MIN(room, PIECE);
    ssize_t got = read(file->fd, bytes->data + bytes->len, asked);
    if (got < 0)
        return errno;
    bytes->len += (size_t)got;
    bytes->data[bytes->len] = '\0';
    if (regular && (got ? bytes->len > file->size : bytes->len < file->size))
        return CT_FILE_CHANGED;
    file->done = got == 0 || (regular && bytes->len == file->size && (size_t)got < asked);
    return bytes->len > CT_MAX_FILE_BYTES ? CT_FILE_TOO_BIG : 0;
}

int ct_file_read_past(ct_file *file, size_t size) {
    int error = 0;
    while (!error && !file->done && file->bytes.len <= size)
        error = ct_file_read_more(file);
    return error;
}

int ct_file_read_rest(ct_file *file) {
    return ct_file_read_past(file, SIZE_MAX);
}

void ct_file_close(ct_file *file) {
    if (file->fd >= 0)
        close(file->fd);
    file->fd = -1;
    if (!file->is_borrowed)
        ct_buf_free(&file->bytes);
    file->bytes = (ct_buf){0};
    file->is_borrowed = false;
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

bool ct_files_equal(const char *path, const char *other_path) {
    ct_buf bytes = {0};
    ct_buf other = {0};
    bool same = !ct_file_read(path, &bytes) && !ct_file_read(other_path, &other) &&
                ct_str_equal(ct_buf_str(&bytes), ct_buf_str(&other));
    ct_buf_free(&bytes);
    ct_buf_free(&other);
    return same;
}
