#include "lint/registry.h"

#include "base/str.h"
#include "base/suggest.h"
#include "base/units.h"

static const char *const severities[] = {"note", "warning", "error", NULL};

const char *ct_severity_name(ct_severity severity) {
    return severities[severity];
}

const char *ct_severity_parse(ct_arena *arena, const char *word, ct_severity *severity) {
    int index = ct_word_index(word, severities);
    if (index < 0)
        return ct_arena_printf(arena, "unknown severity `%s`%s", word,
                               ct_suggestion_among(arena, word, severities));
    *severity = (ct_severity)index;
    return NULL;
}

static bool is_valid_id(const char *id) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    size_t pack = strspn(id, allowed);
    if (!pack || id[pack] != '/')
        return false;
    size_t name = strspn(id + pack + 1, allowed);
    return name && !id[pack + 1 + name];
}

/* Copies a struct that starts with its size into one that may have grown since. */
static void copy_sized(void *to, size_t size, const void *from) {
    size_t known = *(const size_t *)from;
    memset(to, 0, size);
    memcpy(to, from, known < size ? known : size);
}

static const char *add_options(ct_arena *arena, ct_loaded_rule *loaded) {
    for (const ct_option *option = loaded->rule.options; option && option->size;
         option = (const ct_option *)(const void *)((const char *)option + option->size)) {
        ct_setting setting = {0};
        copy_sized(&setting.option, sizeof setting.option, option);
        if (!setting.option.name || !setting.option.initial)
            return ct_arena_printf(arena, "an option of %s lacks its name or value",
                                   loaded->rule.id);
        setting.option.help = ct_or_empty(setting.option.help);
        CT_PUSH(arena, loaded->settings, setting);
        const char *error =
            ct_rule_set_option(arena, loaded, setting.option.name, setting.option.initial);
        if (error)
            return error;
    }
    return NULL;
}

const char *ct_registry_add(ct_registry *registry, const ct_rule *rule, const char *origin,
                            const void *data) {
    ct_arena *arena = registry->arena;
    ct_loaded_rule *loaded = CT_NEW(arena, ct_loaded_rule);
    copy_sized(&loaded->rule, sizeof loaded->rule, rule);
    const char *id = ct_or_empty(loaded->rule.id);
    if (!is_valid_id(id))
        return ct_arena_printf(arena, "the rule id `%s` is not of the form pack/name", id);
    const ct_loaded_rule *twin = ct_registry_find(registry, id);
    if (twin)
        return ct_arena_printf(arena, "the rule id `%s` is already taken by %s", id, twin->origin);
    if ((unsigned)loaded->rule.severity > CT_ERROR)
        return ct_arena_printf(arena, "the rule %s has an unknown severity", id);
    loaded->rule.summary = loaded->rule.summary ? loaded->rule.summary : id;
    loaded->rule.help = loaded->rule.help ? loaded->rule.help : loaded->rule.summary;
    loaded->origin = origin;
    loaded->data = data;
    loaded->index = registry->rules.len;
    loaded->severity = loaded->rule.severity;
    loaded->enabled = !(loaded->rule.flags & CT_RULE_OFF);
    CT_PUSH(arena, registry->rules, loaded);
    return add_options(arena, loaded);
}

const char *ct_registry_add_plugin(ct_registry *registry, const ct_plugin *plugin,
                                   const char *origin) {
    if (!plugin || plugin->size < offsetof(ct_plugin, rules) + sizeof plugin->rules)
        return "its entry point gave no descriptor";
    if (plugin->abi > CT_ABI_VERSION)
        return ct_arena_printf(registry->arena,
                               "it is too new: it needs plugin ABI %u, and this crdtrim has ABI %d",
                               plugin->abi, CT_ABI_VERSION);
    const char *error = NULL;
    for (size_t i = 0; !error && plugin->rules && plugin->rules[i]; i++)
        error = ct_registry_add(registry, plugin->rules[i], origin, NULL);
    return error;
}

ct_registry ct_registry_copy(const ct_registry *registry) {
    ct_registry copy = {.arena = registry->arena};
    for (size_t i = 0; i < registry->rules.len; i++) {
        const ct_loaded_rule *original = registry->rules.at[i];
        ct_loaded_rule *loaded = CT_COPY(copy.arena, *original);
        memset(&loaded->settings, 0, sizeof loaded->settings);
        CT_APPEND(copy.arena, loaded->settings, original->settings);
        CT_PUSH(copy.arena, copy.rules, loaded);
    }
    return copy;
}

ct_loaded_rule *ct_registry_find(const ct_registry *registry, const char *id) {
    for (size_t i = 0; i < registry->rules.len; i++)
        if (strcmp(registry->rules.at[i]->rule.id, id) == 0)
            return registry->rules.at[i];
    return NULL;
}

bool ct_rule_has_name(const char *id, const char *name) {
    size_t len = strlen(name);
    if (ct_str_starts(ct_str_of(id), "custom/") && strcmp(strchr(id, '/') + 1, name) == 0)
        return true; /* as the configuration calls it */
    return strncmp(id, name, len) == 0 && (!id[len] || id[len] == '/');
}

const char *ct_registry_select(const ct_registry *registry, ct_arena *arena, const char *name,
                               ct_loaded_rules *selected) {
    size_t before = selected->len;
    for (size_t i = 0; i < registry->rules.len; i++)
        if (ct_rule_has_name(registry->rules.at[i]->rule.id, name))
            CT_PUSH(arena, *selected, registry->rules.at[i]);
    if (selected->len > before)
        return NULL;
    ct_suggestion guess = {.typed = name};
    for (size_t i = 0; i < registry->rules.len; i++) {
        const char *id = registry->rules.at[i]->rule.id;
        ct_suggestion_offer(&guess, id);
        ct_suggestion_offer(&guess, ct_arena_copy(arena, ct_str_between(id, strchr(id, '/'))));
    }
    return ct_arena_printf(arena, "unknown rule `%s`%s", name,
                           guess.best ? ct_suggestion_hint(&guess, arena, "")
                                      : "; see `crdtrim rules`");
}

const char *ct_registry_select_to_set(const ct_registry *registry, ct_arena *arena,
                                      const char *name, ct_loaded_rules *selected) {
    const char *error = ct_registry_select(registry, arena, name, selected);
    CT_FILTER(*selected, i, selected->at[i]->authorship != CT_OWN_REFUSAL);
    if (error || selected->len)
        return error;
    return ct_arena_printf(arena, "`%s` says that something was not done, so no setting changes it",
                           name);
}

const char *ct_registry_enable(ct_registry *registry, const char *name, bool enabled) {
    ct_loaded_rules selected = {0};
    const char *error = ct_registry_select_to_set(registry, registry->arena, name, &selected);
    for (size_t i = 0; i < selected.len; i++)
        selected.at[i]->enabled = enabled;
    return error;
}

const ct_setting *ct_rule_setting(const ct_loaded_rule *loaded, const char *option) {
    for (size_t i = 0; i < loaded->settings.len; i++)
        if (strcmp(loaded->settings.at[i].option.name, option) == 0)
            return &loaded->settings.at[i];
    return NULL;
}

/* Gives what the value should have looked like, or NULL. */
static const char *parse_setting(ct_setting *setting) {
    double percent = 0;
    switch (setting->option.type) {
    case CT_OPTION_COUNT:
        return ct_parse_count(setting->text, &setting->number) ? NULL : "a whole number";
    case CT_OPTION_BYTES:
        return ct_parse_bytes(setting->text, &setting->number) ? NULL
                                                               : "a size such as 262144 or 256Ki";
    case CT_OPTION_PERCENT:
        if (!ct_parse_percent(setting->text, &percent) || percent != (double)(int64_t)percent)
            return "a whole percentage such as 60%";
        setting->number = (int64_t)percent;
        return NULL;
    default:
        return NULL;
    }
}

const char *ct_rule_set_option(ct_arena *arena, ct_loaded_rule *loaded, const char *option,
                               const char *value) {
    if (strcmp(option, "severity") == 0) {
        loaded->has_severity = true;
        return ct_severity_parse(arena, value, &loaded->severity);
    }
    ct_setting *setting = (ct_setting *)ct_rule_setting(loaded, option);
    if (!setting) {
        const char **names = CT_NEW_ARRAY(arena, const char *, loaded->settings.len + 2);
        names[0] = "severity";
        for (size_t i = 0; i < loaded->settings.len; i++)
            names[i + 1] = loaded->settings.at[i].option.name;
        return ct_arena_printf(arena, "%s has no option `%s`%s", loaded->rule.id, option,
                               ct_suggestion_among(arena, option, names));
    }
    setting->text = value;
    const char *wanted = parse_setting(setting);
    if (wanted)
        return ct_arena_printf(arena, "%s.%s takes %s, not `%s`", loaded->rule.id, option, wanted,
                               value);
    return NULL;
}

ct_loaded_rules ct_rules_by_flag(ct_arena *arena, const ct_loaded_rules *rules, unsigned flag,
                                 bool has_it) {
    ct_loaded_rules some = {0};
    for (size_t i = 0; i < rules->len; i++)
        if (!(rules->at[i]->rule.flags & flag) != has_it)
            CT_PUSH(arena, some, rules->at[i]);
    return some;
}
