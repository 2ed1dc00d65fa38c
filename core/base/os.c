#include "base/os.h"

#include "base/str.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

int64_t ct_os_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

#if defined(__linux__) && !defined(CT_PORTABLE)

#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

const char *ct_memmem(const char *text, size_t len, const char *part, size_t part_len) {
    return memmem(text, len, part, part_len);
}

const char *ct_memrchr(const char *text, char byte, size_t len) {
    return memrchr(text, byte, len);
}

size_t ct_os_cores(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

/* Taking a large buffer's pages one by one costs more than reading into them. */
void ct_os_advise_large(char *buffer, size_t size) {
    size_t skip = -(uintptr_t)buffer % HUGE_PAGE;
    if (size > skip + 4 * (size_t)HUGE_PAGE)
        madvise(buffer + skip, (size - skip) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

void ct_os_advise_freed(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

const char *ct_os_program(ct_arena *arena) {
    (void)arena;
    return "/proc/self/exe";
}

int ct_os_pipe(int ends[2]) {
    return pipe2(ends, O_CLOEXEC);
}

char *ct_os_real_path(const char *path) {
    return realpath(path, NULL);
}

ct_str ct_os_path_key(ct_arena *arena, const char *path) {
    (void)arena;
    return ct_str_of(path);
}

int ct_os_open_unnamed(const char *folder) {
    /* The file can only be named through /proc, which a chroot may lack. */
    if (access("/proc/self/fd", F_OK) != 0)
        return -1;
    return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
}

int ct_os_link_unnamed(int fd, const char *path) {
    char self[40];
    snprintf(self, sizeof self, "/proc/self/fd/%d", fd);
    return linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

#else /* the portable path */

#include <ctype.h>
#include <limits.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#else
#include <dlfcn.h>
#endif

/* Apple's memmem() goes a byte at a time, and never finds an empty part. */
const char *ct_memmem(const char *text, size_t len, const char *part, size_t part_len) {
    if (!part_len || part_len > len)
        return part_len ? NULL : text;
    const char *end = text + len - part_len + 1;
    for (const char *at = text; (at = memchr(at, *part, (size_t)(end - at))); at++)
        if (at[part_len - 1] == part[part_len - 1] && memcmp(at, part, part_len) == 0)
            return at;
    return NULL;
}

const char *ct_memrchr(const char *text, char byte, size_t len) {
    while (len--)
        if (text[len] == byte)
            return text + len;
    return NULL;
}

size_t ct_os_cores(void) {
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

void ct_os_advise_large(char *buffer, size_t size) {
    (void)buffer;
    (void)size;
}

void ct_os_advise_freed(void) {
}

const char *ct_os_program(ct_arena *arena) {
#ifdef __APPLE__
    uint32_t size = PATH_MAX;
    char *path = ct_arena_take(arena, size);
    return _NSGetExecutablePath(path, &size) == 0 ? path : NULL;
#else
    static const char within_program = 0;
    Dl_info info;
    if (!dladdr(&within_program, &info))
        return NULL;
    if (strchr(info.dli_fname, '/'))
        return info.dli_fname;
    /* Some loaders know only the name that was typed, so the shell's search is repeated. */
    for (const char *rest = getenv("PATH"); rest && *rest; rest += *rest == ':') {
        int len = (int)strcspn(rest, ":");
        const char *path =
            ct_arena_printf(arena, "%.*s/%s", len ? len : 1, len ? rest : ".", info.dli_fname);
        rest += len;
        struct stat file;
        if (stat(path, &file) == 0 && S_ISREG(file.st_mode) && access(path, X_OK) == 0)
            return path;
    }
    return NULL;
#endif
}

int ct_os_pipe(int ends[2]) {
    if (pipe(ends) != 0)
        return -1;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return 0;
}

/* /dev/fd/3 is no link here, and does not tell which file it is. So it is read as a pipe is. */
char *ct_os_real_path(const char *path) {
    if (!ct_os_is_descriptor(path))
        return realpath(path, NULL);
    errno = ENOENT;
    return NULL;
}

/* A Mac's file system ignores case unless it was made not to. */
ct_str ct_os_path_key(ct_arena *arena, const char *path) {
    char *key = ct_arena_strdup(arena, path);
    for (char *at = key; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return ct_str_of(key);
}

int ct_os_open_unnamed(const char *folder) {
    (void)folder;
    return -1;
}

int ct_os_link_unnamed(int fd, const char *path) {
    (void)fd;
    (void)path;
    errno = ENOTSUP;
    return -1;
}

#endif

char **ct_os_environment(void) {
    extern char **environ; /* no header of macOS declares it */
    return environ;
}

bool ct_os_is_descriptor(const char *path) {
    ct_str text = ct_str_of(path);
    return ct_str_is(text, "/dev/stdin") || ct_str_is(text, "/dev/stdout") ||
           ct_str_is(text, "/dev/stderr") || ct_str_starts(text, "/dev/fd/") ||
           ct_str_starts(text, "/proc/self/fd/");
}

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

struct timespec ct_os_modified(const struct stat *info) {
    return info->st_mtim;
}

struct timespec ct_os_status_changed(const struct stat *info) {
    return info->st_ctim;
}

int ct_os_sync(int fd) {
#ifdef F_BARRIERFSYNC
    /* After Apple's fsync(), the drive may still reorder writes. Not every file system has this. */
    if (fcntl(fd, F_BARRIERFSYNC) == 0)
        return 0;
#endif
    return fsync(fd);
}
