#include "engine/settings.h"

#include "base/os.h"
#include "base/table.h"
#include "base/units.h"
#include "files/file.h"
#include "files/glob.h"

/* What the settings of all files have in common. */
typedef struct ct_settings_shared {
    ct_settings *root;
    ct_registry loaded; /* the rules before any setting */
    const char *working_folder;
    /* By a string with `1` or `0` for each entry of `overrides`, and then of `ignore_some`. */
    ct_table copies;
} ct_settings_shared;

static const char *load_rules(ct_registry *registry, const ct_settings_options *options) {
    const char *error =
        ct_registry_load_packs(registry, options->pack_folder, options->plugin_path);
    for (size_t i = 0; !error && i < options->plugins.len; i++)
        error = ct_registry_load(registry, options->plugins.at[i]);
    return error;
}

static const char *load_config(ct_settings *settings, ct_place *place) {
    if (settings->options.no_config)
        return NULL;
    const char *path = settings->options.config;
    if (!path)
        path = ct_config_find(&settings->arena, ".crdtrim.yaml");
    return path ? ct_config_load(&settings->config, &settings->shared->loaded, path, place) : NULL;
}

static const char *set_option(ct_registry *registry, const char *assignment) {
    ct_arena *arena = registry->arena;
    ct_str value = ct_str_of(assignment);
    ct_str option = ct_str_cut(&value, '=');
    const char *id = ct_arena_copy(arena, ct_str_cut(&option, '.'));
    if (!option.len || !strchr(assignment, '='))
        return ct_arena_printf(arena, "--set takes ID.OPTION=VALUE, not `%s`", assignment);
    const char *name = ct_arena_copy(arena, option);
    ct_loaded_rules selected = {0};
    const char *error = ct_registry_select(registry, arena, id, &selected);
    /* For a pack, it is enough that some rule has the option. If none has, the last says so. */
    size_t set = 0;
    for (size_t i = 0; !error && i < selected.len; i++) {
        if (strcmp(name, "severity") == 0 || ct_rule_setting(selected.at[i], name) ||
            (!set && i + 1 == selected.len)) {
            error = ct_rule_set_option(arena, selected.at[i], name, value.ptr);
            set++;
        }
    }
    return error;
}

static const char *set_budget(ct_registry *registry, const char *size) {
    int64_t bytes = 0;
    if (!ct_parse_bytes(size, &bytes) || !bytes)
        return ct_arena_printf(registry->arena,
                               "--max-size takes a size such as 200000 or 200Ki, not `%s`", size);
    const char *error = NULL;
    for (size_t i = 0; !error && i < registry->rules.len; i++) {
        ct_loaded_rule *rule = registry->rules.at[i];
        if (!(rule->rule.flags & CT_RULE_BUDGET))
            continue;
        rule->enabled = true;
        error = ct_rule_set_option(registry->arena, rule, "max-size", size);
    }
    return error;
}

static const char *enable(ct_registry *registry, ct_str names, bool enabled) {
    const char *error = NULL;
    do {
        const char *name = ct_arena_copy(registry->arena, ct_str_trim(ct_str_cut(&names, ',')));
        error = ct_registry_enable(registry, name, enabled);
    } while (!error && names.len);
    return error;
}

static const char *apply_override(ct_registry *registry, ct_override override) {
    if (override.kind == CT_OVERRIDE_SET)
        return set_option(registry, override.value);
    if (override.kind == CT_OVERRIDE_MAX_SIZE)
        return set_budget(registry, override.value);
    return enable(registry, ct_str_of(override.value), override.kind == CT_OVERRIDE_ENABLE);
}

static const char *apply_overrides(ct_registry *registry, const ct_overrides *overrides) {
    const char *error = NULL;
    for (size_t i = 0; !error && i < overrides->len; i++)
        error = apply_override(registry, overrides->at[i]);
    return error;
}

const char *ct_settings_try(const ct_settings *settings, ct_override override) {
    ct_registry trial = ct_registry_copy(&settings->shared->loaded);
    return apply_override(&trial, override);
}

static void sort_rule(ct_settings *settings, ct_loaded_rule *rule) {
    ct_arena *arena = settings->registry.arena;
    if (rule->rule.flags & CT_RULE_GUARD)
        CT_PUSH(arena, settings->guards, rule);
    if (!rule->enabled)
        return;
    CT_PUSH(arena, settings->enabled, rule);
    const ct_setting *budget =
        rule->rule.flags & CT_RULE_BUDGET ? ct_rule_setting(rule, "max-size") : NULL;
    if (budget && budget->number && (!settings->max_size || budget->number < settings->max_size))
        settings->max_size = budget->number;
}

static void apply_layer(ct_settings *settings, const ct_config_layer *layer) {
    ct_rule_changes_apply(&layer->rules, &settings->registry);
    if (layer->has_limits)
        settings->limits = layer->limits;
    if (layer->kubernetes.minor)
        settings->kubernetes = layer->kubernetes;
}

/* Works out the rules, the limits and the server. `matches` is a key of `copies`, or NULL for no
 * entry. Only a flag can still hold a mistake. */
static const char *resolve(ct_settings *settings, const ct_config_section *section,
                           const char *matches) {
    ct_config *config = &settings->config;
    settings->registry = ct_registry_copy(&settings->shared->loaded);
    config->rules = &settings->registry.rules;
    settings->enabled = settings->guards = (ct_loaded_rules){0};
    settings->max_size = 0;
    settings->of_fit = settings;
    settings->kubernetes = (ct_kubernetes){.minor = CT_KUBERNETES_NEWEST};
    /* `helm` and `olm` bind only where there is a chart or a bundle. */
    settings->limits = CT_LIMIT_APPLY | CT_LIMIT_ETCD | CT_LIMIT_HELM | CT_LIMIT_OLM;
    apply_layer(settings, &config->top);
    apply_overrides(&settings->registry, &section->overrides);
    if (section->has_limits)
        settings->limits = section->limits;
    for (size_t i = 0; matches && i < config->overrides.len; i++)
        if (matches[i] == '1')
            apply_layer(settings, &config->overrides.at[i]);
    const char *error = apply_overrides(&settings->registry, &settings->options.overrides);
    if (settings->options.limits)
        settings->limits = settings->options.limits;
    if (settings->options.kubernetes.minor)
        settings->kubernetes = settings->options.kubernetes;
    for (size_t i = 0; i < settings->registry.rules.len; i++)
        sort_rule(settings, settings->registry.rules.at[i]);
    return error;
}

static ct_settings *copy_of(const ct_settings *settings) {
    ct_settings *copy = CT_NEW(&settings->shared->root->arena, ct_settings);
    *copy = *settings;
    copy->arena = (ct_arena){0};
    return copy;
}

static void resolve_fit(ct_settings *settings, const char *matches) {
    const ct_config_section *section = &settings->sections.fit;
    if (!section->has_limits && !section->overrides.len)
        return;
    ct_settings *of_fit = copy_of(settings);
    resolve(of_fit, section, matches);
    settings->of_fit = of_fit;
}

/* A rule that is on for some files only must still see the set, to report on those files. */
static void enable_set_rules(ct_settings *root, const ct_rule_changes *changes) {
    for (size_t i = 0; i < changes->len; i++) {
        ct_loaded_rule *rule = root->registry.rules.at[changes->at[i].index];
        if (!changes->at[i].enabled || rule->enabled || rule->of_set || !rule->rule.on_set)
            continue;
        ct_loaded_rule *reader = CT_NEW(&root->arena, ct_loaded_rule);
        *reader = *rule;
        reader->rule =
            (ct_rule){.id = rule->rule.id, .flags = rule->rule.flags, .on_set = rule->rule.on_set};
        rule->of_set = reader;
        CT_PUSH(&root->arena, root->enabled, reader);
    }
}

static const char *resolve_root(ct_settings *root) {
    const char *error = resolve(root, &root->sections.own, NULL);
    resolve_fit(root, NULL);
    for (size_t i = 0; i < root->config.overrides.len; i++)
        enable_set_rules(root, &root->config.overrides.at[i].rules);
    return error;
}

static const ct_settings *make_copy(ct_settings *root, const char *matches) {
    const ct_config *config = &root->config;
    ct_settings *copy = copy_of(root);
    copy->config.for_file = NULL;
    copy->config.ignore = (ct_ignores){0};
    CT_APPEND(&root->arena, copy->config.ignore, config->ignore);
    for (size_t i = 0; i < config->ignore_some.len; i++)
        if (matches[config->overrides.len + i] == '1')
            CT_PUSH(&root->arena, copy->config.ignore, config->ignore_some.at[i]);
    resolve(copy, &root->sections.own, matches);
    resolve_fit(copy, matches);
    for (size_t i = 0; i < root->registry.rules.len; i++) {
        const ct_loaded_rule *rule = root->registry.rules.at[i];
        copy->registry.rules.at[i]->of_set = rule->of_set ? rule->of_set : rule;
    }
    return copy;
}

/* As with `exclude`, a file outside the configuration's folder goes by its local path, if it has
 * one. */
static const char *name_of(ct_arena *arena, const ct_settings_shared *shared, const char *real) {
    const char *working = shared->working_folder ? shared->working_folder : "/";
    const char *folder = shared->root->config.folder ? shared->root->config.folder : working;
    bool is_local = !ct_path_below(real, folder) && ct_path_below(real, working);
    return ct_path_from(arena, is_local ? working : folder, real);
}

static char *find_matches(ct_arena *arena, const ct_settings_shared *shared, const char *real) {
    const ct_config *config = &shared->root->config;
    const char *path = name_of(arena, shared, real);
    char *matches = CT_NEW_ARRAY(arena, char, config->overrides.len + config->ignore_some.len + 1);
    char *next = matches;
    for (size_t i = 0; i < config->overrides.len; i++)
        *next++ = ct_config_covers(arena, &config->overrides.at[i].files, path) ? '1' : '0';
    for (size_t i = 0; i < config->ignore_some.len; i++)
        *next++ = ct_config_covers(arena, &config->ignore_some.at[i].files, path) ? '1' : '0';
    return matches;
}

const ct_settings *ct_settings_for(const ct_settings *settings, const char *real) {
    if (!real || !settings->config.for_file)
        return settings;
    ct_settings_shared *shared = settings->shared;
    ct_arena *arena = &shared->root->arena;
    ct_arena scratch = {0};
    const char *matches = find_matches(&scratch, shared, real);
    const ct_settings *found = settings;
    if (strchr(matches, '1'))
        found = ct_table_get(&shared->copies, ct_str_of(matches));
    if (!found) {
        found = make_copy(shared->root, matches);
        ct_str key = ct_str_of(ct_arena_copy(arena, ct_str_of(matches)));
        *ct_table_put(&shared->copies, arena, key) = (void *)found;
    }
    ct_arena_free(&scratch);
    return found;
}

/* The end of a path that leads into an archive does not exist, and stays as it is. */
static const char *real_path_of(ct_arena *arena, const char *path) {
    ct_str start = ct_str_of(path);
    const char *real = NULL;
    while (start.len && !(real = ct_path_real(arena, ct_arena_copy(arena, start)))) {
        const char *slash = ct_memrchr(path, '/', start.len);
        start.len = slash ? (size_t)(slash - path) : 0;
    }
    return real ? ct_arena_printf(arena, "%s%s", real, path + start.len) : NULL;
}

const char *ct_settings_name_file(const ct_settings *settings, ct_arena *arena, const char *path) {
    if (strcmp(path, "-") == 0 || ct_os_is_descriptor(path))
        return "-";
    const char *real = real_path_of(arena, path);
    return name_of(arena, settings->shared, real ? real : ct_path_absolute(arena, path));
}

static const ct_config *config_for(const void *context, const char *path) {
    ct_arena scratch = {0};
    const ct_settings *settings = ct_settings_for(context, real_path_of(&scratch, path));
    ct_arena_free(&scratch);
    return &settings->config;
}

const char *ct_settings_load(ct_settings *settings, const ct_settings_options *options,
                             ct_place *place) {
    *settings = (ct_settings){.options = *options,
                              .sections = {.fit_headroom = {.percent = CT_DEFAULT_HEADROOM}}};
    ct_arena *arena = &settings->arena;
    settings->shared = CT_NEW(arena, ct_settings_shared);
    *settings->shared = (ct_settings_shared){
        .root = settings, .loaded = {.arena = arena}, .working_folder = ct_path_real(arena, ".")};
    *place = (ct_place){0};
    const char *error = load_rules(&settings->shared->loaded, options);
    if (error || (error = load_config(settings, place)))
        return error;
    *place = (ct_place){0};
    settings->sections.fit_keep.fields = settings->config.keep;
    if (settings->config.overrides.len || settings->config.ignore_some.len) {
        settings->config.for_file = config_for;
        settings->config.context = settings;
    }
    return resolve_root(settings);
}

void ct_settings_set_sections(ct_settings *settings, const ct_config_sections *sections) {
    settings->sections = *sections;
    resolve_root(settings);
}

void ct_settings_free(ct_settings *settings) {
    if (settings->shared)
        ct_registry_close(&settings->shared->loaded);
    ct_arena_free(&settings->arena);
}
