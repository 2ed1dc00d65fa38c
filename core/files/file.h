/* Reading and replacing files. Functions that fail give an errno value, or one of the codes
 * below; ct_file_strerror() explains both. */
#ifndef CT_FILES_FILE_H
#define CT_FILES_FILE_H

#include "base/buf.h"

#include <stdio.h>
#include <sys/stat.h>

enum { CT_MAX_FILE_BYTES = 1 << 30 };
enum { CT_FILE_TOO_BIG = -1, CT_FILE_CHANGED = -2 };

const char *ct_file_strerror(int error);

/* A file that is read a piece at a time. Its bytes never move, so other threads may use what has
 * been read while one reads on. When `done`, a NUL follows them. */
typedef struct ct_file {
    ct_buf bytes;
    struct stat stat;
    size_t size; /* of a regular file: what was left of it to read when it was opened */
    int fd;
    bool done;
    bool is_borrowed; /* the bytes are not its own to free */
} ct_file;

/* "-" is standard input. Close the file even if this fails. */
int ct_file_open(ct_file *file, const char *path);
/* A file that is already read. A NUL must follow the bytes, which must outlast it. */
ct_file ct_file_borrow(ct_str bytes);
int ct_file_read_more(ct_file *file);
/* Reads on until it has more than `size` bytes, or all. */
int ct_file_read_past(ct_file *file, size_t size);
int ct_file_read_rest(ct_file *file);
void ct_file_close(ct_file *file);
/* The caller frees `bytes`. */
int ct_file_read(const char *path, ct_buf *bytes);

/* False if one of them cannot be read. */
bool ct_files_equal(const char *path, const char *other_path);

/* A failure shows in ferror(). */
static inline void ct_put(FILE *stream, ct_str text) {
    fwrite(text.ptr, 1, text.len, stream);
}

/* A file that replaces another in one step, or not at all. */
typedef struct ct_atomic_file {
    FILE *stream;
    char *temporary, *target;
} ct_atomic_file;

/* A symbolic link is followed. The mode, and the owner where allowed, are those of `like`. */
int ct_atomic_file_open(ct_atomic_file *file, const char *path, const struct stat *like);
/* With `original`, the new file reaches the disk first, and the target must still be that file. */
int ct_atomic_file_commit(ct_atomic_file *file, const struct stat *original);
void ct_atomic_file_discard(ct_atomic_file *file);
/* Writes a whole file: atomically, unless it is a device or a pipe. For the main thread only. */
int ct_file_write(const char *path, ct_str bytes);

/* An absolute path. */
const char *ct_temporary_folder(void);
int ct_file_make_parents(const char *path);
/* -1 unless it is a regular file: never for a pipe, a device or "-". */
int64_t ct_file_size(const char *path);
bool ct_file_is_folder(const char *path);
bool ct_folder_is_empty(const char *path);
bool ct_file_exists(const char *path);
/* Whether standard output or standard error goes to the file, as after `> unused.txt`. */
bool ct_file_is_our_output(const char *path);
/* Whether that can hold for any regular file. */
bool ct_output_goes_to_file(void);
const char *ct_path_join(ct_arena *arena, const char *folder, const char *name);
const char *ct_path_folder(ct_arena *arena, const char *path);
const char *ct_path_name(const char *path);
/* Whether it has one of them, in any case. They are given without their dots. */
bool ct_path_has_extension(const char *path, const char *const *extensions);
/* Whether the name is that of a YAML or JSON file. */
bool ct_is_manifest_name(const char *path);
/* Absolute and without `.` and `..`, by its text alone. */
const char *ct_path_absolute(ct_arena *arena, const char *path);
/* Absolute and without links; NULL if it does not exist. */
const char *ct_path_real(ct_arena *arena, const char *path);
/* Where a path will lead once its missing folders are made, or where it leads in an archive. */
const char *ct_path_once_made(ct_arena *arena, const char *path);
/* The real path from the working folder; NULL if it does not exist or is not below that. */
const char *ct_path_local(ct_arena *arena, const char *path);
/* The way from a folder to a path, both absolute, with `..` if need be. */
const char *ct_path_from(ct_arena *arena, const char *folder, const char *path);
/* What follows `folder/` in `path`, or NULL if it is not below it. */
const char *ct_path_below(const char *path, const char *folder);

#endif
