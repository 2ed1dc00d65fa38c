#include "files/file.h"

#include "base/os.h"
#include "base/str.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

bool ct_file_is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

int64_t ct_file_size(const char *path) {
    struct stat info;
    return strcmp(path, "-") != 0 && stat(path, &info) == 0 && S_ISREG(info.st_mode) ? info.st_size
                                                                                     : -1;
}

bool ct_folder_is_empty(const char *path) {
    DIR *folder = opendir(path);
    size_t entries = 0; /* with `.` and `..` */
    while (folder && entries < 3 && readdir(folder))
        entries++;
    return folder && closedir(folder) == 0 && entries < 3;
}

bool ct_file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool ct_output_goes_to_file(void) {
    struct stat stream;
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (fstat(fd, &stream) == 0 && S_ISREG(stream.st_mode))
            return true;
    return false;
}

bool ct_file_is_our_output(const char *path) {
    struct stat file;
    struct stat stream;
    if (stat(path, &file) != 0)
        return false;
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (fstat(fd, &stream) == 0 && stream.st_dev == file.st_dev && stream.st_ino == file.st_ino)
            return true;
    return false;
}

const char *ct_path_join(ct_arena *arena, const char *folder, const char *name) {
    if (!*folder || strcmp(folder, ".") == 0)
        return ct_arena_strdup(arena, name);
    size_t len = strlen(folder);
    char *path = ct_arena_take(arena, len + strlen(name) + 2);
    stpcpy(stpcpy(stpcpy(path, folder), folder[len - 1] == '/' ? "" : "/"), name);
    return path;
}

const char *ct_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *ct_path_folder(ct_arena *arena, const char *path) {
    size_t len = (size_t)(ct_path_name(path) - path);
    if (!len)
        return ".";
    return ct_arena_copy(arena, (ct_str){path, len > 1 ? len - 1 : 1});
}

bool ct_path_has_extension(const char *path, const char *const *extensions) {
    const char *dot = strrchr(path, '.');
    return dot && ct_str_any(ct_str_of(dot + 1), ct_str_is_nocase, extensions);
}

bool ct_is_manifest_name(const char *path) {
    return ct_path_has_extension(path, CT_WORDS("yaml", "yml", "json"));
}

const char *ct_path_absolute(ct_arena *arena, const char *path) {
    ct_buf out = {0};
    char working[PATH_MAX];
    if (path[0] != '/' && getcwd(working, sizeof working) && working[1])
        ct_buf_puts(&out, working);
    for (ct_str rest = ct_str_of(path); rest.len;) {
        ct_str segment = ct_str_cut(&rest, '/');
        if (ct_str_is(segment, "..")) {
            while (out.len && out.data[--out.len] != '/')
                continue;
        } else if (segment.len && !ct_str_is(segment, ".")) {
            ct_buf_putc(&out, '/');
            ct_buf_add(&out, segment);
        }
    }
    ct_buf_puts(&out, out.len ? "" : "/");
    return ct_buf_finish(&out, arena).ptr;
}

const char *ct_path_real(ct_arena *arena, const char *path) {
    char *real = ct_os_real_path(path);
    const char *copy = ct_arena_strdup(arena, real);
    free(real);
    return copy;
}

const char *ct_path_once_made(ct_arena *arena, const char *path) {
    const char *whole = ct_path_real(arena, path);
    if (whole)
        return whole;
    const char *so_far = path[0] == '/' ? "/" : ".";
    for (ct_str rest = ct_str_of(path); rest.len;) {
        const char *next =
            ct_arena_printf(arena, "%s/%s", so_far, ct_arena_copy(arena, ct_str_cut(&rest, '/')));
        const char *real = ct_path_real(arena, next);
        so_far = real ? real : ct_path_absolute(arena, next);
        real = real ? real : ct_path_real(arena, so_far);
        so_far = real ? real : so_far;
    }
    return so_far;
}

const char *ct_path_below(const char *path, const char *folder) {
    size_t len = strlen(folder);
    if (len && folder[len - 1] == '/')
        len--;
    return strncmp(path, folder, len) == 0 && path[len] == '/' ? path + len + 1 : NULL;
}

const char *ct_path_from(ct_arena *arena, const char *folder, const char *path) {
    ct_buf way = {0};
    const char *below = NULL;
    for (; !(below = ct_path_below(path, folder)); folder = ct_path_folder(arena, folder))
        ct_buf_puts(&way, "../");
    ct_buf_puts(&way, below);
    return ct_buf_finish(&way, arena).ptr;
}

const char *ct_path_local(ct_arena *arena, const char *path) {
    const char *here = ct_path_real(arena, ".");
    const char *real = ct_path_real(arena, path);
    return here && real ? ct_path_below(real, here) : NULL;
}

const char *ct_temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder == '/' ? folder : P_tmpdir;
}
