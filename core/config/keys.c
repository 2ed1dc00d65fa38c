#include "config/keys.h"

#include "base/str.h"
#include "base/suggest.h"
#include "files/file.h"

/* Reading goes on harmlessly after the first problem, which is the one that is kept. */
typedef struct reader {
    ct_arena *arena;
    const ct_config *config;
    ct_invocation given; /* without any key */
    ct_invocation *invocation;
    ct_problem problem;
} reader;

static void fail(reader *r, ct_place place, const char *error) {
    if (!r->problem.message && error)
        r->problem = (ct_problem){place, error};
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
    const char *path = ct_path_join(r->arena, r->config->named_folder, value.text);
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
    if (command == CT_VALIDATE)
        names[count++] = "paths";
    for (int i = 0; i < CT_FLAG_COUNT; i++) {
        const ct_flag *flag = &ct_flags[i];
        bool is_named = strcmp(flag->name, entry->key.text) == 0;
        if (!(flag->commands >> command & 1))
            continue;
        /* Values are a part of a source, and have no effect until the user passes --render. */
        bool is_key = flag->commands & CT_KEY || (command == CT_VENDOR && i == CT_FLAG_VALUES);
        if (is_named && is_key)
            return i;
        if (is_named && i == CT_FLAG_KUBERNETES)
            fail_at_key(r, entry, "holds for all commands, so it goes at the top of the file");
        if (is_named)
            fail_at_key(r, entry,
                        ct_arena_printf(r->arena, "cannot be set under `%s`; pass --%s instead",
                                        ct_commands[command].name, flag->name));
        if (is_key)
            names[count++] = flag->name;
    }
    fail(r, entry->key.place,
         ct_arena_printf(r->arena, "`%s` has no key `%s`%s", ct_commands[command].name,
                         entry->key.text, ct_suggestion_among(r->arena, entry->key.text, names)));
    return -1;
}

static void add(reader *r, ct_flag_id flag, const char *value, ct_place place) {
    CT_PUSH(r->arena, r->invocation->arguments, (ct_argument){flag, value, place});
}

static void read_switch(reader *r, const ct_config_entry *entry, ct_flag_id id) {
    static const char *const words[] = {"false", "true", NULL};
    int word = entry->values.len == 1 ? ct_word_index(entry->values.at[0].text, words) : -1;
    if (word < 0)
        fail_at_key(r, entry, "takes `true` or `false`");
    if (word == 1)
        add(r, id, "", entry->key.place);
}

static void read_values(reader *r, const ct_config_entry *entry, ct_flag_id id) {
    const ct_flag *flag = &ct_flags[id];
    if (!(flag->commands & CT_KEY_LIST) && id != CT_FLAG_VALUES && !is_single(r, entry))
        return;
    /* Without its values, a removal or a narrowing would come to mean all documentation. */
    if (!entry->values.len && !(flag->commands & CT_KEY_ADDS))
        fail_at_key(r, entry, "needs a value");
    bool is_path = strcmp(flag->value, "PATH") == 0 || strcmp(flag->value, "FILE") == 0;
    for (size_t i = 0; i < entry->values.len; i++) {
        ct_config_value value = entry->values.at[i];
        add(r, id, is_path ? path_of(r, value) : value.text, value.place);
    }
}

static bool is_set_aside(const reader *r, ct_flag_id id) {
    unsigned kind = ct_flags[id].commands;
    return (ct_arg(&r->given, id) && !(kind & CT_KEY_ADDS)) ||
           (kind & CT_KEY_YIELDS && ct_invocation_has_kind(&r->given, CT_KEY_REMOVES));
}

static void add_section(reader *r, const ct_config_entries *entries) {
    for (size_t i = 0; i < entries->len; i++) {
        int id = flag_of(r, &entries->at[i], r->given.command);
        if (id < 0 || is_set_aside(r, (ct_flag_id)id))
            continue;
        if (ct_flags[id].value)
            read_values(r, &entries->at[i], (ct_flag_id)id);
        else
            read_switch(r, &entries->at[i], (ct_flag_id)id);
    }
}

static void add_paths(reader *r) {
    const ct_config_entry *paths =
        r->given.command == CT_VALIDATE ? &r->config->object_paths : &r->config->paths;
    if (r->given.paths.len || !ct_command_takes(r->given.command, CT_FLAG_DEFAULT_PATH))
        return;
    if (!paths->values.len)
        r->invocation->paths = ct_arg_values(r->arena, &r->given, CT_FLAG_DEFAULT_PATH);
    for (size_t i = 0; i < paths->values.len; i++) {
        ct_config_value value = paths->values.at[i];
        const char *path = path_of(r, value);
        if (!ct_file_exists(path))
            fail(r, value.place,
                 ct_arena_printf(r->arena, "`%s` does not exist%s", value.text,
                                 strpbrk(value.text, "*?[") ? "; `paths` takes no globs" : ""));
        CT_PUSH(r->arena, r->invocation->paths, path);
    }
}

/* A command that rewrites warns of what it was asked to do, which must not fail every build. */
static void add_fail_on(reader *r) {
    const ct_config_entry *entry = &r->config->fail_on;
    if (!is_single(r, entry))
        return;
    ct_argument key = {CT_FLAG_FAIL_ON, entry->values.at[0].text, entry->values.at[0].place};
    fail(r, key.place, ct_argument_check(r->arena, &key));
    if (!ct_command_takes(r->given.command, CT_FLAG_OUTPUT) && !is_set_aside(r, key.flag))
        add(r, key.flag, key.value, key.place);
}

/* One that is not written yet accepts nothing, and a new one must not record growth since it. */
static void add_baseline(reader *r) {
    const ct_config_entry *entry = &r->config->baseline;
    if (!is_single(r, entry))
        return;
    const char *path = path_of(r, entry->values.at[0]);
    if (ct_command_takes(r->given.command, CT_FLAG_BASELINE) &&
        !is_set_aside(r, CT_FLAG_BASELINE) && !ct_arg(&r->given, CT_FLAG_WRITE_BASELINE) &&
        ct_file_exists(path))
        add(r, CT_FLAG_BASELINE, path, entry->key.place);
}

ct_problem ct_keys_add(ct_invocation *invocation, ct_arena *arena, const ct_config *config) {
    reader r = {.arena = arena, .config = config, .given = *invocation, .invocation = invocation};
    if (invocation->command == CT_STRIP || invocation->command == CT_FIT)
        add_section(&r, invocation->command == CT_STRIP ? &config->strip : &config->fit);
    if (invocation->command == CT_VALIDATE)
        add_section(&r, &config->validate);
    add_fail_on(&r);
    add_baseline(&r);
    /* The `saved` at the top has CRDs, and `validate` needs objects. */
    if (ct_command_takes(invocation->command, CT_FLAG_SAVED) && invocation->command != CT_VALIDATE)
        read_values(&r, &config->saved, CT_FLAG_SAVED);
    add_paths(&r);
    return r.problem;
}

ct_problem ct_keys_add_vendoring(ct_invocation *invocation, ct_arena *arena,
                                 const ct_config *config, const ct_config_vendoring *entry) {
    reader r = {.arena = arena, .config = config, .given = *invocation, .invocation = invocation};
    add_section(&r, &entry->keys);
    for (size_t i = 0; i < entry->from.values.len; i++)
        CT_PUSH(arena, invocation->paths, path_of(&r, entry->from.values.at[i]));
    ct_config_value to = entry->to.values.at[0];
    const char *folder = path_of(&r, to);
    /* The file may be a stranger's. */
    const char *below = ct_path_below(ct_path_once_made(arena, folder), config->folder);
    if (!below || ct_str_has_nocase(ct_str_printf(arena, "/%s/", below), "/.git/"))
        fail(&r, to.place, "`to` must be a folder below that of the configuration");
    add(&r, CT_FLAG_OUTPUT, folder, to.place);
    return r.problem;
}
