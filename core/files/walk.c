#include "files/walk.h"

#include "files/file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

typedef struct walker {
    ct_arena *arena;
    ct_walk_visitor *visitor;
    void *context;
} walker;

static ct_walk_type type_of(mode_t mode) {
    if (S_ISREG(mode))
        return CT_WALK_FILE;
    return S_ISDIR(mode) ? CT_WALK_FOLDER : CT_WALK_OTHER;
}

static void follow_links(const walker *w, ct_walk_entry *entry) {
    struct stat info = {0};
    entry->error = stat(entry->path, &info) == 0 ? 0 : errno;
    entry->type = type_of(info.st_mode);
    entry->real = NULL;
    if (entry->type != CT_WALK_OTHER)
        entry->real = ct_path_real(w->arena, entry->path);
    /* A file that is open but has no name, such as a shell's here-document, reads like a pipe. */
    if (!entry->real)
        entry->type = CT_WALK_OTHER;
}

static ct_walk_entry child_of(const walker *w, const ct_walk_entry *folder,
                              const struct dirent *name) {
    ct_walk_entry child = {.parent = folder,
                           .path = ct_path_join(w->arena, folder->path, name->d_name),
                           .relative = ct_path_join(w->arena, folder->relative, name->d_name),
                           .real = ct_path_join(w->arena, folder->real, name->d_name),
                           .type = type_of(DTTOIF(name->d_type)),
                           .data = folder->data};
    if (child.type == CT_WALK_OTHER)
        follow_links(w, &child);
    return child;
}

static void take_packed(ct_walk_entry *entry, const ct_packed *packed) {
    entry->packed = packed;
    entry->error = packed ? 0 : ENOENT;
    entry->real = packed ? packed->real : NULL;
    entry->type = CT_WALK_OTHER;
    if (packed)
        entry->type = ct_packed_is_folder(packed) ? CT_WALK_FOLDER : CT_WALK_FILE;
}

static bool visit(const walker *w, ct_walk_entry *entry);

static bool visit_packed(const walker *w, const ct_walk_entry *entry, const ct_packed *folder) {
    for (size_t i = 0; i < folder->children.len; i++) {
        const ct_packed *packed = folder->children.at[i];
        ct_walk_entry child = {.parent = entry,
                               .path = ct_path_join(w->arena, entry->path, packed->name),
                               .relative = ct_path_join(w->arena, entry->relative, packed->name),
                               .data = entry->data};
        if (packed->member && packed->member->type == CT_TAR_LINK)
            packed = ct_archive_find(packed->archive, ct_str_of(packed->member->name));
        take_packed(&child, packed);
        if (!visit(w, &child))
            return false;
    }
    return true;
}

static int is_child(const struct dirent *name) {
    return strcmp(name->d_name, ".") != 0 && strcmp(name->d_name, "..") != 0;
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool visit(const walker *w, ct_walk_entry *entry) {
    ct_walk_step step = w->visitor(w->context, entry);
    if (step != CT_WALK_ENTER)
        return step != CT_WALK_STOP;
    if (entry->archive || entry->packed)
        return visit_packed(w, entry, entry->archive ? &entry->archive->top : entry->packed);
    struct dirent **names = NULL;
    int count = scandir(entry->path, &names, is_child, by_bytes);
    if (count < 0) {
        entry->error = errno;
        return w->visitor(w->context, entry) != CT_WALK_STOP;
    }
    bool goes_on = true;
    for (int i = 0; i < count; i++) {
        if (goes_on) {
            ct_walk_entry child = child_of(w, entry, names[i]);
            goes_on = visit(w, &child);
        }
        free(names[i]);
    }
    free((void *)names);
    return goes_on;
}

bool ct_walk(const ct_archives *archives, ct_arena *arena, const char *path,
             ct_walk_visitor *visitor, void *context) {
    const walker w = {arena, visitor, context};
    ct_walk_entry top = {.path = path, .relative = ""};
    const ct_packed *packed = ct_archives_find(archives, path);
    if (packed)
        take_packed(&top, packed);
    else
        follow_links(&w, &top);
    return visit(&w, &top);
}

bool ct_walk_archive(ct_arena *arena, const ct_walk_entry *top, ct_walk_visitor *visitor,
                     void *context) {
    return visit_packed(&(walker){arena, visitor, context}, top, &top->archive->top);
}

bool ct_walk_is_loop(const ct_walk_entry *entry) {
    for (const ct_walk_entry *above = entry->parent; above; above = above->parent)
        if (strcmp(above->real, entry->real) == 0)
            return true;
    return false;
}
