/* Takes the place of loader.c in a program that has the built-in packs linked in. A static program
 * has no dlopen, so it refuses every plugin: to skip one would pass a run without its rules. */
#include "lint/registry.h"

#include "base/str.h"

/* The build gives each pack's crdtrim_plugin() a name of its own. */
#define PACK(name) const ct_plugin *ct_pack_##name(void);
CT_PACKS
#undef PACK

#define PACK(name) ct_pack_##name,
static const ct_plugin *(*const packs[])(void) = {CT_PACKS};

static const char *refuse(ct_arena *arena, const char *what, const char *path) {
    return ct_arena_printf(arena,
                           "cannot load %s%s: this crdtrim is the single-file build, which loads "
                           "no plugins; install the .deb or build from source",
                           what, path);
}

const char *ct_registry_load(ct_registry *registry, const char *path) {
    return refuse(registry->arena, "the plugin ", path);
}

const char *ct_registry_pack_folder(ct_arena *arena) {
    (void)arena;
    return NULL;
}

const char *ct_registry_load_packs(ct_registry *registry, const char *folder,
                                   const char *search_path) {
    (void)folder;
    if (search_path && search_path[strspn(search_path, ":")])
        return refuse(registry->arena, "CRDTRIM_PLUGIN_PATH=", search_path);
    const char *error = NULL;
    for (size_t i = 0; !error && i < CT_LENGTH(packs); i++)
        error = ct_registry_add_plugin(registry, packs[i](), "a built-in pack");
    return error;
}

void ct_registry_close(ct_registry *registry) {
    (void)registry;
}
