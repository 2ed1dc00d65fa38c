/* Finds and opens plugins. Nothing here looks at the working folder unless the user names it. */
#include "lint/registry.h"

#include "base/os.h"
#include "base/str.h"
#include "files/file.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>

#define PACK(name) #name ".so",
static const char *const pack_files[] = {CT_PACKS};

static const char *add_rules(ct_registry *registry, void *library, const char *path) {
    const ct_plugin *(*describe)(void) = NULL;
    void *symbol = dlsym(library, "crdtrim_plugin");
    memcpy(&describe, &symbol, sizeof describe);
    if (!describe)
        return "it lacks the entry point `crdtrim_plugin`";
    return ct_registry_add_plugin(registry, describe(), path);
}

static const char *open_plugin(ct_registry *registry, const char *path) {
    ct_arena *arena = registry->arena;
    /* An absolute path, or dlopen would search the system's folders for a bare name. */
    const char *real = ct_path_real(arena, path);
    if (!real)
        return strerror(errno);
    void *library = dlopen(real, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return dlerror();
    for (size_t i = 0; i < registry->libraries.len; i++) {
        if (registry->libraries.at[i] == library) {
            dlclose(library);
            return NULL;
        }
    }
    CT_PUSH(arena, registry->libraries, library);
    return add_rules(registry, library, path);
}

const char *ct_registry_load(ct_registry *registry, const char *path) {
    const char *error = open_plugin(registry, path);
    return error ? ct_arena_printf(registry->arena, "cannot load the plugin %s: %s", path, error)
                 : NULL;
}

static int is_plugin(const struct dirent *entry) {
    return ct_str_ends(ct_str_of(entry->d_name), ".so");
}

static const char *load_folder(ct_registry *registry, const char *folder) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_plugin, alphasort);
    if (count < 0)
        return ct_arena_printf(registry->arena, "cannot load the plugins in %s: %s", folder,
                               strerror(errno));
    const char *error = NULL;
    for (int i = 0; i < count; i++) {
        if (!error)
            error = ct_registry_load(registry,
                                     ct_path_join(registry->arena, folder, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return error;
}

const char *ct_registry_pack_folder(ct_arena *arena) {
    const char *program = ct_os_program(arena);
    program = program ? ct_path_real(arena, program) : NULL;
    const char *home = program ? ct_path_folder(arena, program) : "/";
    const char *installed = ct_path_join(arena, home, CT_PACKS_INSTALLED);
    bool in_build =
        !ct_file_exists(installed) && ct_file_exists(ct_path_join(arena, home, "../meson-info"));
    return in_build ? ct_path_join(arena, home, "../rules") : installed;
}

static const char *load_built_in(ct_registry *registry, const char *folder) {
    ct_arena *arena = registry->arena;
    /* Each by name: with one missing, a run would pass for clean. */
    for (size_t i = 0; i < CT_LENGTH(pack_files); i++) {
        const char *path = ct_path_join(arena, folder, pack_files[i]);
        if (!ct_file_exists(path))
            return ct_arena_printf(arena, "the rule packs are missing (no %s); reinstall crdtrim",
                                   path);
        const char *error = ct_registry_load(registry, path);
        if (error)
            return error;
    }
    return NULL;
}

const char *ct_registry_load_packs(ct_registry *registry, const char *folder,
                                   const char *search_path) {
    const char *error = load_built_in(registry, folder);
    for (ct_str rest = ct_str_of(ct_or_empty(search_path)); rest.len && !error;) {
        const char *path = ct_arena_copy(registry->arena, ct_str_cut(&rest, ':'));
        if (*path) /* an empty part does not mean the working folder */
            error = ct_file_is_folder(path) ? load_folder(registry, path)
                                            : ct_registry_load(registry, path);
    }
    return error;
}

void ct_registry_close(ct_registry *registry) {
    while (registry->libraries.len)
        dlclose(registry->libraries.at[--registry->libraries.len]);
}
