#include "engine/settings.h"

#include "base/units.h"

static const char *load_rules(ct_settings *settings) {
    const ct_settings_options *options = &settings->options;
    const char *error =
        ct_registry_load_packs(&settings->registry, options->pack_folder, options->plugin_path);
    for (size_t i = 0; !error && i < options->plugins.len; i++)
        error = ct_registry_load(&settings->registry, options->plugins.at[i]);
    return error;
}

static const char *load_config(ct_settings *settings, ct_place *place) {
    if (settings->options.no_config)
        return NULL;
    const char *path = settings->options.config;
    if (!path)
        path = ct_config_find(&settings->arena);
    return path ? ct_config_load(&settings->config, &settings->registry, path, place) : NULL;
}

static const char *set_option(ct_settings *settings, const char *assignment) {
    ct_arena *arena = &settings->arena;
    ct_str value = ct_str_of(assignment);
    ct_str option = ct_str_cut(&value, '=');
    const char *id = ct_arena_copy(arena, ct_str_cut(&option, '.'));
    if (!option.len || !strchr(assignment, '='))
        return ct_arena_printf(arena, "--set takes ID.OPTION=VALUE, not `%s`", assignment);
    const char *name = ct_arena_copy(arena, option);
    ct_loaded_rules selected = {0};
    const char *error = ct_registry_select(&settings->registry, arena, id, &selected);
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

static const char *set_budget(ct_settings *settings, const char *size) {
    int64_t bytes = 0;
    if (!ct_parse_bytes(size, &bytes) || !bytes)
        return ct_arena_printf(&settings->arena,
                               "--max-size takes a size such as 200000 or 200Ki, not `%s`", size);
    const char *error = NULL;
    for (size_t i = 0; !error && i < settings->registry.rules.len; i++) {
        ct_loaded_rule *rule = settings->registry.rules.at[i];
        if (!(rule->rule.flags & CT_RULE_BUDGET))
            continue;
        rule->enabled = true;
        error = ct_rule_set_option(&settings->arena, rule, "max-size", size);
    }
    return error;
}

static const char *enable(ct_settings *settings, ct_str names, bool enabled) {
    const char *error = NULL;
    do {
        const char *name = ct_arena_copy(&settings->arena, ct_str_trim(ct_str_cut(&names, ',')));
        error = ct_registry_enable(&settings->registry, name, enabled);
    } while (!error && names.len);
    return error;
}

static const char *apply_override(ct_settings *settings, ct_override override) {
    if (override.kind == CT_OVERRIDE_SET)
        return set_option(settings, override.value);
    if (override.kind == CT_OVERRIDE_MAX_SIZE)
        return set_budget(settings, override.value);
    return enable(settings, ct_str_of(override.value), override.kind == CT_OVERRIDE_ENABLE);
}

static void sort_rule(ct_settings *settings, ct_loaded_rule *rule) {
    if (rule->rule.flags & CT_RULE_GUARD)
        CT_PUSH(&settings->arena, settings->guards, rule);
    if (!rule->enabled)
        return;
    CT_PUSH(&settings->arena, settings->enabled, rule);
    const ct_setting *budget =
        rule->rule.flags & CT_RULE_BUDGET ? ct_rule_setting(rule, "max-size") : NULL;
    if (budget && budget->number && (!settings->max_size || budget->number < settings->max_size))
        settings->max_size = budget->number;
}

static unsigned limits_of(const ct_settings *settings) {
    if (settings->options.limits)
        return settings->options.limits;
    if (settings->config.has_limits)
        return settings->config.limits;
    /* `helm` and `olm` bind only where there is a chart or a bundle. */
    return CT_LIMIT_APPLY | CT_LIMIT_ETCD | CT_LIMIT_HELM | CT_LIMIT_OLM;
}

const char *ct_settings_load(ct_settings *settings, const ct_settings_options *options,
                             ct_place *place) {
    *settings = (ct_settings){.options = *options, .registry = {.arena = &settings->arena}};
    *place = (ct_place){0};
    const char *error = load_rules(settings);
    if (error || (error = load_config(settings, place)))
        return error;
    *place = (ct_place){0};
    for (size_t i = 0; i < options->overrides.len; i++)
        if ((error = apply_override(settings, options->overrides.at[i])))
            return error;
    for (size_t i = 0; i < settings->registry.rules.len; i++)
        sort_rule(settings, settings->registry.rules.at[i]);
    settings->limits = limits_of(settings);
    return NULL;
}

const ct_settings *ct_settings_for(const ct_settings *settings, const char *real) {
    (void)real;
    return settings;
}

void ct_settings_free(ct_settings *settings) {
    ct_registry_close(&settings->registry);
    ct_arena_free(&settings->arena);
}
