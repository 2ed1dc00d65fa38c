#include "config/settings.h"

#include "base/os.h"
#include "base/table.h"
#include "base/units.h"
#include "files/file.h"
#include "lint/own_ids.h"

typedef struct ct_settings_family {
    ct_invocation invocation;
    ct_settings root; /* for the files that no entry matches */
    ct_table others;  /* by their `matches` */
} ct_settings_family;

static const char *set_option(ct_registry *registry, const ct_argument *argument) {
    const char *assignment = argument->value;
    ct_arena *arena = registry->arena;
    ct_str value = ct_str_of(assignment);
    ct_str option = ct_str_cut(&value, '=');
    const char *id = ct_arena_copy(arena, ct_str_cut(&option, '.'));
    if (!option.len || !strchr(assignment, '='))
        return ct_arena_printf(arena, "%s takes ID.OPTION=VALUE, not `%s`",
                               ct_argument_name(arena, argument), assignment);
    const char *name = ct_arena_copy(arena, option);
    ct_loaded_rules selected = {0};
    const char *error = ct_registry_select_to_set(registry, arena, id, &selected);
    /* For a pack, it is enough that some rule has the option. If none has, the last says so. */
    size_t set = 0;
    for (size_t i = 0; !error && i < selected.len; i++) {
        if (strcmp(name, "severity") == 0 || ct_rule_setting(selected.at[i], name) ||
            (!set && i + 1 == selected.len)) {
            error = ct_rule_set_option(arena, selected.at[i], name, value.ptr);
            selected.at[i]->has_own_severity |= strcmp(selected.at[i]->rule.id, id) == 0;
            set++;
        }
    }
    return error;
}

static const char *set_budget(ct_registry *registry, const ct_argument *argument) {
    const char *size = argument->value;
    int64_t bytes = 0;
    if (!ct_parse_bytes(size, &bytes) || !bytes)
        return ct_arena_printf(registry->arena, "%s takes a size such as 200000 or 200Ki, not `%s`",
                               ct_argument_name(registry->arena, argument), size);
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

/* The limits that it names are added to `limits`. */
static const char *apply_argument(ct_settings *settings, const ct_argument *argument,
                                  unsigned *limits) {
    ct_registry *registry = &settings->registry;
    ct_strvec names = ct_str_items(registry->arena, ct_str_of(argument->value));
    const char *error = NULL;
    switch (argument->flag) {
    case CT_FLAG_SET:
        return set_option(registry, argument);
    case CT_FLAG_MAX_SIZE:
        return set_budget(registry, argument);
    case CT_FLAG_ENABLE:
    case CT_FLAG_DISABLE:
        for (size_t i = 0; !error && i < names.len; i++)
            error = ct_registry_enable(registry, names.at[i], argument->flag == CT_FLAG_ENABLE);
        return error;
    case CT_FLAG_LIMITS:
        for (size_t i = 0; !error && i < names.len; i++)
            error = ct_limit_parse(registry->arena, names.at[i], limits);
        return error;
    case CT_FLAG_KUBERNETES:
        error = ct_kubernetes_parse(registry->arena, argument->value, &settings->kubernetes);
        return error ? ct_arena_printf(registry->arena, "--kubernetes %s", error) : NULL;
    default:
        return NULL;
    }
}

/* Either those that the configuration's section stands for, or the flags. */
static ct_problem apply_arguments(ct_settings *settings, bool of_section) {
    unsigned limits = 0;
    CT_EACH_ARGUMENT(argument, &settings->family->invocation) {
        bool is_wanted = (argument->place.file != NULL) == of_section;
        const char *error = is_wanted ? apply_argument(settings, argument, &limits) : NULL;
        if (error)
            return (ct_problem){argument->place, error};
    }
    settings->limits = limits ? limits : settings->limits;
    settings->limits_of_flag = of_section ? 0 : limits;
    return (ct_problem){0};
}

static void sort_rule(ct_settings *settings, ct_loaded_rule *rule) {
    ct_arena *arena = settings->registry.arena;

    if (!rule->enabled || rule->authorship != CT_OF_RULE)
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

static ct_problem resolve(ct_settings *settings, ct_setup *setup, ct_settings_family *family,
                          const char *matches) {
    const ct_config *config = &setup->config;
    *settings =
        (ct_settings){.setup = setup,
                      .config = config,
                      .registry = ct_registry_copy(&setup->registry),
                      .policy.registry = &settings->registry,
                      /* `helm` and `olm` bind only where there is a chart or a bundle. */
                      .limits = CT_LIMIT_APPLY | CT_LIMIT_ETCD | CT_LIMIT_HELM | CT_LIMIT_OLM,
                      .kubernetes.minor = CT_KUBERNETES_NEWEST,
                      .matches = matches,
                      .family = family};
    for (size_t i = 0; i < config->ignore.len; i++)
        if (!config->ignore.at[i].files.len ||
            (matches && matches[config->overrides.len + i] == '1'))
            CT_PUSH(&setup->arena, settings->policy.ignore, config->ignore.at[i]);
    apply_layer(settings, &config->top);
    ct_problem problem = apply_arguments(settings, true);
    for (size_t i = 0; matches && i < config->overrides.len; i++)
        if (matches[i] == '1')
            apply_layer(settings, &config->overrides.at[i]);
    problem = problem.message ? problem : apply_arguments(settings, false);
    for (size_t i = 0; i < settings->registry.rules.len; i++)
        sort_rule(settings, settings->registry.rules.at[i]);
    settings->guards =
        ct_rules_by_flag(&setup->arena, &settings->registry.rules, CT_RULE_GUARD, true);
    return problem;
}

/* A rule that is on for some files only must still see the set, to report on those files. */
static void enable_set_rules(ct_settings *root, const ct_rule_changes *changes) {
    for (size_t i = 0; i < changes->len; i++) {
        ct_loaded_rule *rule = root->registry.rules.at[changes->at[i].index];
        if (!changes->at[i].enabled || rule->enabled || rule->of_set || !rule->rule.on_set)
            continue;
        ct_loaded_rule *reader = CT_COPY(&root->setup->arena, *rule);
        reader->rule =
            (ct_rule){.id = rule->rule.id, .flags = rule->rule.flags, .on_set = rule->rule.on_set};
        rule->of_set = reader;
        CT_PUSH(&root->setup->arena, root->enabled, reader);
    }
}

static const ct_settings *settings_with(const ct_settings *settings, const char *matches) {
    ct_setup *setup = settings->setup;
    ct_settings_family *family = settings->family;
    if (!matches || !strchr(matches, '1'))
        return &family->root;
    pthread_mutex_lock(&setup->lock);
    ct_settings *found = ct_table_get(&family->others, ct_str_of(matches));
    if (!found) {
        found = CT_NEW(&setup->arena, ct_settings);
        resolve(found, setup, family, ct_arena_strdup(&setup->arena, matches));
        for (size_t i = 0; i < found->registry.rules.len; i++) {
            const ct_loaded_rule *rule = family->root.registry.rules.at[i];
            found->registry.rules.at[i]->of_set = rule->of_set ? rule->of_set : rule;
        }
        *ct_table_put(&family->others, &setup->arena, ct_str_of(found->matches)) = found;
    }
    pthread_mutex_unlock(&setup->lock);
    return found;
}

const ct_settings *ct_settings_like(const ct_settings *settings, const ct_settings *other) {
    return settings_with(settings, other->matches);
}

/* As with `exclude`, a file outside the configuration's folder goes by its local path, if it has
 * one. */
static const char *name_of(ct_arena *arena, const ct_setup *setup, const char *real) {
    const char *working = setup->working_folder ? setup->working_folder : "/";
    const char *folder = setup->config.folder ? setup->config.folder : working;
    bool is_local = !ct_path_below(real, folder) && ct_path_below(real, working);
    return ct_path_from(arena, is_local ? working : folder, real);
}

const ct_settings *ct_settings_for(const ct_settings *settings, const char *real) {
    if (!real || !settings->policy.for_file)
        return settings;
    const ct_config *config = settings->config;
    ct_arena scratch = {0};
    const char *path = name_of(&scratch, settings->setup, real);
    char *matches = CT_NEW_ARRAY(&scratch, char, config->overrides.len + config->ignore.len + 1);
    char *next = matches;
    for (size_t i = 0; i < config->overrides.len; i++)
        *next++ = ct_config_covers(&scratch, &config->overrides.at[i].files, path) ? '1' : '0';
    for (size_t i = 0; i < config->ignore.len; i++)
        *next++ = ct_config_covers(&scratch, &config->ignore.at[i].files, path) ? '1' : '0';
    const ct_settings *found = settings_with(settings, matches);
    ct_arena_free(&scratch);
    return found;
}

const char *ct_settings_name_file(const ct_settings *settings, ct_arena *arena, const char *path) {
    if (strcmp(path, "-") == 0 || ct_os_is_descriptor(path))
        return "-";
    return name_of(arena, settings->setup, ct_path_once_made(arena, path));
}

bool ct_settings_accept_unseen(const ct_settings *settings, const char *path, bool by_any_entry) {
    const char *opaque = ct_id_name(CT_ID_OPAQUE);
    ct_arena scratch = {0};
    bool accepts = false;
    for (size_t i = 0; !accepts && i < settings->config->ignore.len; i++) {
        const ct_ignore *ignore = &settings->config->ignore.at[i];
        accepts = (ignore->rule ? strcmp(ignore->rule, opaque) == 0 : by_any_entry) &&
                  ct_ignore_hides(ignore, opaque, NULL) &&
                  (!ignore->files.len ||
                   ct_config_covers(&scratch, &ignore->files,
                                    ct_settings_name_file(settings, &scratch, path)));
    }
    ct_arena_free(&scratch);
    return accepts;
}

static const ct_policy *policy_for(const void *context, const char *path) {
    ct_arena scratch = {0};
    const ct_settings *settings =
        ct_settings_for(context, strcmp(path, "-") == 0 ? NULL : ct_path_once_made(&scratch, path));
    ct_arena_free(&scratch);
    return &settings->policy;
}

ct_problem ct_settings_make(ct_setup *setup, const ct_invocation *invocation,
                            const ct_settings **settings) {
    const ct_config *config = &setup->config;
    ct_settings_family *family = CT_NEW(&setup->arena, ct_settings_family);
    CT_APPEND(&setup->arena, family->invocation.arguments, invocation->arguments);
    ct_settings *root = &family->root;
    ct_problem problem = resolve(root, setup, family, NULL);
    for (size_t i = 0; i < config->overrides.len; i++)
        enable_set_rules(root, &config->overrides.at[i].rules);
    if (config->overrides.len || config->ignore.len) {
        root->policy.for_file = policy_for;
        root->policy.context = root;
    }
    *settings = root;
    return problem;
}
