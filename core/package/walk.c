/* Reads a package's files. What would stop Helm from loading a chart is an error here too. */
#include "files/file.h"
#include "package/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

/* Links between folders can multiply the entries without ever forming a loop. */
enum { MAX_ENTRIES = 100000 };

typedef struct walk {
    ct_package_files *files;
    const ct_helmignore *ignore;
    size_t entries;
} walk;

typedef struct ancestor {
    const struct stat *stat;
    const struct ancestor *outer;
} ancestor;

static bool visit(walk *w, const char *name, const ancestor *outer);

static bool cannot_read(ct_package_files *files, const char *path, int error) {
    return ct_package_fail(
        files, path, ct_arena_printf(files->arena, "cannot read: %s", ct_file_strerror(error)));
}

static bool add_file(ct_package_files *files, const char *name, const char *path) {
    ct_member member = {.name = name, .path = path, .real_path = ct_path_real(files->arena, path)};
    if (!member.real_path)
        return cannot_read(files, path, errno);
    ct_buf bytes = {0};
    int error = ct_file_read(member.real_path, &bytes);
    member.bytes = ct_buf_finish(&bytes, files->arena);
    if (error)
        return cannot_read(files, path, error);
    CT_PUSH(files->arena, files->members, member);
    return true;
}

static int is_child(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool add_folder(walk *w, const char *name, const char *path, const ancestor *self) {
    for (const ancestor *a = self->outer; a; a = a->outer)
        if (a->stat->st_dev == self->stat->st_dev && a->stat->st_ino == self->stat->st_ino)
            return ct_package_fail(w->files, path, "this link leads to a folder that holds it");
    struct dirent **children = NULL;
    int count = scandir(path, &children, is_child, by_name);
    if (count < 0)
        return cannot_read(w->files, path, errno);
    bool fine = true;
    for (int i = 0; i < count; i++) {
        fine = fine && visit(w, ct_path_join(w->files->arena, name, children[i]->d_name), self);
        free(children[i]);
    }
    free((void *)children);
    return fine;
}

static bool visit(walk *w, const char *name, const ancestor *outer) {
    ct_package_files *files = w->files;
    if (++w->entries > MAX_ENTRIES)
        return ct_package_fail(files, files->folder,
                               "this package is over the limit of 100,000 files and folders");
    const char *path = *name ? ct_path_join(files->arena, files->folder, name) : files->folder;
    struct stat info = {0};
    int error = stat(path, &info) == 0 ? 0 : errno;
    if (outer && ct_helmignore_hides(w->ignore, name, S_ISDIR(info.st_mode)))
        return true;
    if (error)
        return cannot_read(files, path, error);
    if (S_ISDIR(info.st_mode))
        return add_folder(w, name, path, &(ancestor){&info, outer});
    if (!S_ISREG(info.st_mode))
        return ct_package_fail(files, path, "a package can hold only files and folders");
    return add_file(files, name, path);
}

bool ct_package_walk(ct_package_files *files, const char *name, const ct_helmignore *ignore) {
    walk w = {.files = files, .ignore = ignore};
    return visit(&w, name, NULL);
}
