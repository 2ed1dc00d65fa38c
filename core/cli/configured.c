#include "cli/configured.h"

#include "base/suggest.h"
#include "cli/options.h"
#include "files/file.h"

/* Reading goes on harmlessly after the first mistake, which is the one that is kept. */
typedef struct reader {
    ct_arena *arena;
    const ct_settings *settings;
    const char *error;
    ct_place place;
} reader;

/* A message about a flag is reworded for its key. */
static void fail(reader *r, ct_place place, const char *error) {
    if (r->error || !error)
        return;
    r->place = place;
    r->error = error;
    if (!ct_str_starts(ct_str_of(error), "--"))
        return;
    int len = (int)strcspn(error, " ");
    r->error = ct_arena_printf(r->arena, "`%.*s`%s", len - 2, error + 2, error + len);
}

static void fail_at_key(reader *r, const ct_config_entry *entry, const char *complaint) {
    fail(r, entry->key.place, ct_arena_printf(r->arena, "`%s` %s", entry->key.text, complaint));
}

/* The path from the working folder. */
static const char *path_of(reader *r, ct_config_value value) {
    if (!*value.text)
        fail(r, value.place, "expected a path");
    if (*value.text == '/')
        return value.text;
    const char *path = ct_path_join(r->arena, r->settings->config.named_folder, value.text);
    return strcmp(path, "-") == 0 ? "./-" : path;
}

static bool is_single(reader *r, const ct_config_entry *entry) {
    if (entry->key.text && entry->values.len != 1)
        fail_at_key(r, entry, "takes one value");
    return entry->values.len == 1;
}

/* The flag that a key of a command's section stands for, or -1. */
static int flag_of(reader *r, const ct_config_entry *entry, ct_command command) {
    const char *names[CT_FLAG_COUNT + 1] = {0};
    size_t count = 0;
    for (int i = 0; i < CT_FLAG_COUNT; i++) {
        const ct_flag *flag = &ct_flags[i];
        bool is_named = strcmp(flag->name, entry->key.text) == 0;
        if (!(flag->commands >> command & 1))
            continue;
        if (is_named && flag->commands & CT_KEY)
            return i;
        if (is_named && i == CT_FLAG_KUBERNETES)
            fail_at_key(r, entry, "holds for all commands, so it goes at the top of the file");
        if (is_named)
            fail_at_key(r, entry,
                        ct_arena_printf(r->arena, "cannot be set under `%s`; pass --%s instead",
                                        ct_command_name(command), flag->name));
        if (flag->commands & CT_KEY)
            names[count++] = flag->name;
    }
    fail(r, entry->key.place,
         ct_arena_printf(r->arena, "`%s` has no key `%s`%s", ct_command_name(command),
                         entry->key.text, ct_suggestion_among(r->arena, entry->key.text, names)));
    return -1;
}

/* Reads a value as if it were the only flag, so that a mistake is known to be its own. */
static const char *try_value(const reader *r, int command, ct_flag_id id, const char *value) {
    ct_args alone = {.command = command};
    ct_config_section section;
    ct_options options;
    const char *error = ct_args_add(&alone, r->arena, id, value);
    if (error || (error = ct_read_keys(&alone, r->arena, r->settings, &section, &options)))
        return error;
    if (id == CT_FLAG_FIX)
        return ct_registry_select(&r->settings->registry, r->arena, value, &(ct_loaded_rules){0});
    return section.overrides.len ? ct_settings_try(r->settings, section.overrides.at[0]) : NULL;
}

static void read_switch(reader *r, const ct_config_entry *entry, ct_flag_id id, ct_args *keys) {
    static const char *const words[] = {"false", "true", NULL};
    int word = entry->values.len == 1 ? ct_word_index(entry->values.at[0].text, words) : -1;
    if (word < 0)
        fail_at_key(r, entry, "takes `true` or `false`");
    if (word == 1)
        ct_args_add(keys, r->arena, id, "");
}

static void read_values(reader *r, const ct_config_entry *entry, ct_flag_id id, ct_args *keys) {
    const ct_flag *flag = &ct_flags[id];
    if (!(flag->commands & CT_KEY_LIST) && !is_single(r, entry))
        return;
    /* Without its values, a removal or a narrowing would come to mean all documentation. */
    if (!entry->values.len && !(flag->commands & CT_KEY_ADDS))
        fail_at_key(r, entry, "needs a value");
    bool is_path = strcmp(flag->value, "PATH") == 0 || strcmp(flag->value, "FILE") == 0;
    for (size_t i = 0; i < entry->values.len && !r->error; i++) {
        ct_config_value value = entry->values.at[i];
        const char *text = is_path ? path_of(r, value) : value.text;
        fail(r, value.place, try_value(r, keys->command, id, text));
        ct_args_add(keys, r->arena, id, text);
    }
}

static ct_args read_section(reader *r, const ct_config_entries *entries, ct_command command) {
    ct_args keys = {.command = (int)command};
    for (size_t i = 0; i < entries->len; i++) {
        int id = flag_of(r, &entries->at[i], command);
        if (id >= 0 && ct_flags[id].value)
            read_values(r, &entries->at[i], (ct_flag_id)id, &keys);
        else if (id >= 0)
            read_switch(r, &entries->at[i], (ct_flag_id)id, &keys);
    }
    return keys;
}

/* `false` is the same as no key, and with no removal named `strip` would take documentation. */
static void check_docs_key(reader *r, const ct_args *keys, const ct_options *options) {
    const ct_config_entries *entries = &r->settings->config.strip;
    for (size_t i = 0; options->strip.docs && !ct_arg(keys, CT_FLAG_DOCS) && i < entries->len; i++)
        if (strcmp(entries->at[i].key.text, ct_flags[CT_FLAG_DOCS].name) == 0)
            fail_at_key(r, &entries->at[i], "is false, but the other keys remove documentation");
}

static bool has_any(const ct_args *args, unsigned kind) {
    for (size_t i = 0; i < args->in_order.len; i++)
        if (ct_flags[args->in_order.at[i].flag].commands & kind)
            return true;
    return false;
}

/* The keys that hold beside the flags. */
static ct_args keys_beside(ct_arena *arena, const ct_args *keys, const ct_args *flags) {
    ct_args left = {.command = keys->command};
    bool names_removal = has_any(flags, CT_KEY_REMOVES);
    for (size_t i = 0; i < keys->in_order.len; i++) {
        ct_flag_value key = keys->in_order.at[i];
        unsigned kind = ct_flags[key.flag].commands;
        bool is_replaced = ct_arg(flags, key.flag) && !(kind & CT_KEY_ADDS);
        if (!is_replaced && !(names_removal && kind & CT_KEY_YIELDS))
            ct_args_add(&left, arena, key.flag, key.value);
    }
    return left;
}

static void add_all(ct_args *args, ct_arena *arena, const ct_args *keys) {
    for (size_t i = 0; i < keys->in_order.len; i++)
        ct_args_add(args, arena, keys->in_order.at[i].flag, keys->in_order.at[i].value);
}

/* What the commands that reports print will find in the configuration. */
static ct_config_sections describe(reader *r, const ct_args *strip, const ct_args *fit) {
    ct_config_sections sections = {.strip_has_evidence = ct_arg(strip, CT_FLAG_USED_BY) ||
                                                         ct_arg(strip, CT_FLAG_SAVED)};
    ct_options options;
    ct_read_keys(strip, r->arena, r->settings, &(ct_config_section){0}, &options);
    check_docs_key(r, strip, &options);
    sections.strip_has_removal = has_any(strip, CT_KEY_YIELDS);
    ct_read_keys(fit, r->arena, r->settings, &sections.fit, &options);
    sections.fit_headroom = options.headroom;
    sections.fit_keep = options.keep;
    sections.fit_allows_more = options.fit.allowed != 0;
    sections.fit_has_evidence = ct_arg(fit, CT_FLAG_USED_BY) != NULL;
    return sections;
}

static ct_config_sections add_sections(reader *r, ct_args *args) {
    ct_args strip = read_section(r, &r->settings->config.strip, CT_STRIP);
    ct_args fit = read_section(r, &r->settings->config.fit, CT_FIT);
    ct_config_sections sections = describe(r, &strip, &fit);
    if (args->command == CT_STRIP || args->command == CT_FIT) {
        ct_args keys = keys_beside(r->arena, args->command == CT_STRIP ? &strip : &fit, args);
        ct_read_keys(&keys, r->arena, r->settings, &sections.own, &(ct_options){0});
        add_all(args, r->arena, &keys);
    } else if (args->command == CT_CHECK || args->command == CT_SIZE) {
        /* They price what a `strip` that names its removal would do. */
        ct_args printed = {0};
        ct_args_add(&printed, r->arena, CT_FLAG_DOCS, "");
        ct_args keys = keys_beside(r->arena, &strip, &printed);
        /* That file need only exist where `strip` runs. */
        ct_strvec saved = args->values[CT_FLAG_SAVED];
        add_all(args, r->arena, &keys);
        args->values[CT_FLAG_SAVED] = saved;
        sections.strip_has_evidence |=
            args->command == CT_SIZE && r->settings->config.saved.values.len;
    }
    return sections;
}

static void add_paths(reader *r, ct_args *args) {
    const ct_config_entry *paths = &r->settings->config.paths;
    if (args->operands.len || ct_command_compares(args->command) || args->command == CT_RULES)
        return;
    if (!paths->values.len)
        args->operands = args->values[CT_FLAG_DEFAULT_PATH];
    for (size_t i = 0; i < paths->values.len; i++) {
        ct_config_value value = paths->values.at[i];
        const char *path = path_of(r, value);
        if (!ct_file_exists(path))
            fail(r, value.place,
                 ct_arena_printf(r->arena, "`%s` does not exist%s", value.text,
                                 strpbrk(value.text, "*?[") ? "; `paths` takes no globs" : ""));
        CT_PUSH(r->arena, args->operands, path);
    }
}

/* A command that rewrites warns of what it was asked to do, which must not fail every build. */
static void add_fail_on(reader *r, ct_args *args) {
    const ct_config_entry *entry = &r->settings->config.fail_on;
    if (!is_single(r, entry))
        return;
    ct_config_value value = entry->values.at[0];
    fail(r, value.place, try_value(r, args->command, CT_FLAG_FAIL_ON, value.text));
    bool rewrites = ct_flags[CT_FLAG_OUTPUT].commands >> args->command & 1;
    if (!rewrites && !ct_arg(args, CT_FLAG_FAIL_ON))
        ct_args_add(args, r->arena, CT_FLAG_FAIL_ON, value.text);
}

/* One that is not written yet accepts nothing, and a new one must not record growth since it. */
static void add_baseline(reader *r, ct_args *args) {
    const ct_config_entry *entry = &r->settings->config.baseline;
    if (!is_single(r, entry))
        return;
    const char *path = path_of(r, entry->values.at[0]);
    if (args->command == CT_CHECK && !ct_arg(args, CT_FLAG_BASELINE) &&
        !ct_arg(args, CT_FLAG_WRITE_BASELINE) && ct_file_exists(path))
        ct_args_add(args, r->arena, CT_FLAG_BASELINE, path);
}

static void add_saved(reader *r, ct_args *args) {
    const ct_config_entry *entry = &r->settings->config.saved;
    for (size_t i = 0; i < entry->values.len; i++) {
        const char *path = path_of(r, entry->values.at[i]);
        if (ct_flags[CT_FLAG_SAVED].commands >> args->command & 1)
            ct_args_add(args, r->arena, CT_FLAG_SAVED, path);
    }
}

const char *ct_configure(ct_args *args, ct_arena *arena, ct_settings *settings, ct_place *place) {
    reader r = {.arena = arena, .settings = settings};
    ct_config_sections sections = add_sections(&r, args);
    add_fail_on(&r, args);
    add_baseline(&r, args);
    add_saved(&r, args);
    add_paths(&r, args);
    *place = r.place;
    if (!r.error)
        ct_settings_set_sections(settings, &sections);
    return r.error;
}
