#include "config/setup.h"

#include "config/options.h"
#include "files/file.h"

static const char *load_rules(ct_registry *registry, const ct_invocation *invocation,
                              const char *pack_folder, const char *plugin_path) {
    const char *error = ct_registry_load_packs(registry, pack_folder, plugin_path);
    CT_EACH_ARGUMENT(argument, invocation) {
        if (!error && argument->flag == CT_FLAG_PLUGIN)
            error = ct_registry_load(registry, argument->value);
    }
    return error ? error : ct_own_ids_register(registry);
}

/* A problem without a place is one that the command's flags or paths may yet solve. */
static ct_problem check_section(ct_setup *setup, ct_command command,
                                const ct_config_entries *entries) {
    const char *path = "-";
    ct_options options;
    if (!entries->len)
        return (ct_problem){0};
    ct_problem problem =
        ct_options_make(&options, &setup->arena, setup,
                        &(ct_invocation){.command = command, .paths = {&path, 1, 1}});
    if (problem.place.file)
        return problem;
    /* `false` is the same as no key, and with no removal named `strip` takes documentation. */
    for (size_t i = 0; options.strip.docs && i < entries->len; i++)
        if (strcmp(entries->at[i].key.text, "docs") == 0 &&
            !ct_arg(&options.invocation, CT_FLAG_DOCS))
            return (ct_problem){entries->at[i].key.place,
                                "`docs` is false, but the other keys remove documentation"};
    return (ct_problem){0};
}

ct_problem ct_setup_open(ct_setup *setup, const ct_invocation *invocation, const char *pack_folder,
                         const char *plugin_path) {
    *setup = (ct_setup){.registry.arena = &setup->arena, .lock = PTHREAD_MUTEX_INITIALIZER};
    setup->working_folder = ct_path_real(&setup->arena, ".");
    const char *path = ct_arg(invocation, CT_FLAG_CONFIG);
    bool wants_none = ct_arg(invocation, CT_FLAG_NO_CONFIG);
    if (path && wants_none)
        return (ct_problem){.message = "--config and --no-config exclude each other"};
    ct_problem problem = {.message =
                              load_rules(&setup->registry, invocation, pack_folder, plugin_path)};
    if (!path && !wants_none)
        path = ct_config_find(&setup->arena, ".crdtrim.yaml");
    if (!problem.message && path)
        problem.message = ct_config_load(&setup->config, &setup->registry, path, &problem.place);
    if (!problem.message)
        problem = check_section(setup, CT_STRIP, &setup->config.strip);
    return problem.message ? problem : check_section(setup, CT_FIT, &setup->config.fit);
}

void ct_setup_close(ct_setup *setup) {
    ct_registry_close(&setup->registry);
    ct_arena_free(&setup->arena);
}
