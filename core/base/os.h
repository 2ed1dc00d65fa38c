/* All that differs between systems. Each call has a path for Linux, with glibc or musl, and a
 * portable one for macOS and the rest, which the build option `portable` selects on Linux too.
 * Any thread may call these. */
#ifndef CT_BASE_OS_H
#define CT_BASE_OS_H

#include "base/arena.h"

#include <sys/stat.h>

/* As memmem(), except that every system finds an empty `part` at the start. */
const char *ct_memmem(const char *text, size_t len, const char *part, size_t part_len);
const char *ct_memrchr(const char *text, char byte, size_t len);

/* How many cores this process may use. */
size_t ct_os_cores(void);
/* A hint that a large buffer is about to be filled. */
void ct_os_advise_large(char *buffer, size_t size);
/* A hint that much memory was freed which no thread is about to use again. */
void ct_os_advise_freed(void);

/* By a clock that never goes back. */
int64_t ct_os_milliseconds(void);

char **ct_os_environment(void);
/* A path that leads to the running program, perhaps through links; NULL if there is none. */
const char *ct_os_program(ct_arena *arena);
/* As pipe(), with ends that close on exec. */
int ct_os_pipe(int ends[2]);

/* Whether the path stands for a descriptor of this process, as /dev/stdout and /dev/fd/3 do. */
bool ct_os_is_descriptor(const char *path);
/* As realpath(): the caller frees the result. A descriptor of a pipe has no real path. */
char *ct_os_real_path(const char *path);
/* A text that is equal for two paths which the file system may take for one, by their case. */
ct_str ct_os_path_key(ct_arena *arena, const char *path);
struct timespec ct_os_modified(const struct stat *info);
struct timespec ct_os_status_changed(const struct stat *info);

/* Opens a new file in the folder for writing, which has no name yet; -1 if the system cannot. */
int ct_os_open_unnamed(const char *folder);
/* Names such a file. This and the next give -1 and set errno if they fail. */
int ct_os_link_unnamed(int fd, const char *path);
/* Has the file's bytes reach the disk before anything that is written later. */
int ct_os_sync(int fd);

#endif
