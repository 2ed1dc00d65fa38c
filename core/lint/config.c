#include "lint/config.h"

#include "base/os.h"
#include "base/suggest.h"
#include "files/file.h"
#include "files/glob.h"
#include "lint/custom.h"

enum { MOST_MIB = 8 };

const char *ct_config_find(ct_arena *arena, const char *name) {
    const char *real = ct_path_real(arena, ".");
    for (const char *up = ""; real; up = ct_arena_printf(arena, "../%s", up)) {
        const char *path = ct_path_join(arena, up, name);
        if (ct_file_exists(path))
            return path;
        if (strcmp(real, "/") == 0 || ct_file_exists(ct_path_join(arena, up, ".git")))
            break;
        real = ct_path_folder(arena, real);
    }
    return NULL;
}

const char *const ct_limit_names[] = {"apply", "etcd", "helm", "olm", NULL};

const char *ct_limit_parse(ct_arena *arena, const char *name, unsigned *limits) {
    int index = ct_word_index(name, ct_limit_names);
    if (index < 0)
        return ct_arena_printf(arena, "unknown limit `%s`%s", name,
                               ct_suggestion_among(arena, name, ct_limit_names));
    *limits |= 1U << index;
    return NULL;
}

static bool glob_allows(const char *glob, const char *text) {
    return !glob || (text && ct_glob_match(glob, ct_str_of(text), false));
}

static bool names(const ct_ignore *ignore, const char *rule, const char *crd) {
    return (!ignore->rule || ct_rule_has_name(rule, ignore->rule)) && glob_allows(ignore->crd, crd);
}

static bool hides(const ct_ignore *ignore, const char *rule, const char *crd) {
    return names(ignore, rule, crd) && !ignore->version && !ignore->fields.len;
}

bool ct_config_ignores(const ct_config *config, const char *rule, const char *crd) {
    for (size_t i = 0; config && i < config->ignore.len; i++)
        if (hides(&config->ignore.at[i], rule, crd))
            return true;
    return false;
}

bool ct_config_accepts(const ct_config *config, const ct_change *change) {
    for (size_t i = 0; i < config->ignore.len; i++) {
        const ct_ignore *ignore = &config->ignore.at[i];
        bool has_field = !ignore->fields.len;
        for (size_t j = 0; !has_field && j < ignore->fields.len; j++)
            has_field = ct_change_lies_in(change, ignore->fields.at[j]);
        if (ignore->rule && has_field && glob_allows(ignore->version, change->version) &&
            names(ignore, ct_change_rules[change->kind], change->crd ? change->crd->name : NULL))
            return true;
    }
    return false;
}

bool ct_config_covers(ct_arena *scratch, const ct_strvec *globs, const char *name) {
    bool is_outside = ct_str_starts(ct_str_of(name), "../");
    for (size_t i = 0; i < globs->len; i++)
        if ((!is_outside || ct_str_starts(ct_str_of(globs->at[i]), "../")) &&
            ct_glob_covers(scratch, globs->at[i], name))
            return true;
    return false;
}

bool ct_config_accepts_unseen(const ct_config *config, ct_arena *scratch, const char *name,
                              bool by_any_entry) {
    const ct_ignores *lists[] = {&config->ignore, &config->ignore_some};
    for (size_t i = 0; i < CT_LENGTH(lists); i++) {
        for (size_t j = 0; j < lists[i]->len; j++) {
            const ct_ignore *ignore = &lists[i]->at[j];
            if ((ignore->rule || by_any_entry) && hides(ignore, CT_OPAQUE, NULL) &&
                (!ignore->files.len || ct_config_covers(scratch, &ignore->files, name)))
                return true;
        }
    }
    return false;
}

static void read_globs(ct_conf_file *file, struct fy_node *node, ct_strvec *globs) {
    ct_conf_pairs items = ct_conf_list(file, node);
    for (size_t i = 0; i < items.len; i++)
        CT_PUSH(file->arena, *globs, ct_conf_text(file, items.at[i].value));
}

static void read_fields(ct_conf_file *file, struct fy_node *node, ct_fields *fields) {
    ct_conf_pairs items = ct_conf_list(file, node);
    for (size_t i = 0; i < items.len; i++)
        ct_conf_fail(file, items.at[i].value,
                     ct_fields_add(fields, file->arena, ct_conf_text(file, items.at[i].value)));
}

/* A scalar comes as it is written, so an unquoted 1.30 keeps its zero. */
static ct_kubernetes read_kubernetes(ct_conf_file *file, ct_conf_pair pair) {
    ct_kubernetes version = {0};
    if (!pair.key)
        return version;
    const char *text = ct_conf_text(file, pair.value);
    const char *error = ct_kubernetes_parse(file->arena, text, &version);
    if (error)
        ct_conf_fail(file, *text ? pair.value : pair.key,
                     ct_arena_printf(file->arena, "`kubernetes` %s", error));
    return version;
}

static ct_config_layer read_layer(ct_conf_file *file, const ct_registry *registry,
                                  ct_conf_pairs pairs) {
    ct_config_layer layer = {
        .rules = ct_rule_changes_read(file, registry, ct_conf_find(pairs, "rules").value)};
    layer.kubernetes = read_kubernetes(file, ct_conf_find(pairs, "kubernetes"));
    struct fy_node *limits = ct_conf_find(pairs, "limits").value;
    ct_conf_pairs items = ct_conf_list(file, limits);
    for (size_t i = 0; i < items.len; i++)
        ct_conf_fail(
            file, items.at[i].value,
            ct_limit_parse(file->arena, ct_conf_text(file, items.at[i].value), &layer.limits));
    layer.has_limits = layer.limits || (limits && fy_node_is_sequence(limits));
    return layer;
}

static ct_config_layer read_override(ct_conf_file *file, const ct_registry *registry,
                                     struct fy_node *node) {
    static const char *const keys[] = {"files", "rules", "limits", "kubernetes", NULL};
    ct_conf_pairs pairs = ct_conf_map(file, node, keys);
    ct_config_layer layer = read_layer(file, registry, pairs);
    read_globs(file, ct_conf_find(pairs, "files").value, &layer.files);
    layer.place = ct_conf_place(file, node);
    if (!layer.files.len)
        ct_conf_fail(file, node, "an entry of `overrides` needs `files`");
    return layer;
}

static bool names_changes(const char *rule) {
    return rule && ct_rule_has_name(rule, "diff");
}

/* Gives the mistake, or NULL. */
static const char *check_ignored_rule(ct_arena *arena, const ct_registry *registry,
                                      const char *rule) {
    const char *error = ct_registry_select(registry, arena, rule, &(ct_loaded_rules){0});
    if (!error || strcmp(rule, CT_DIFFERING_COPIES) == 0 || strcmp(rule, CT_OPAQUE) == 0 ||
        strcmp(rule, "diff") == 0 || ct_word_index(rule, ct_change_rules) >= 0)
        return NULL;
    if (!names_changes(rule))
        return error;
    return ct_arena_printf(arena, "unknown kind of change `%s`%s", rule,
                           ct_suggestion_among(arena, rule, ct_change_rules));
}

static void read_ignore(ct_conf_file *file, ct_config *config, const ct_registry *registry,
                        struct fy_node *node) {
    static const char *const keys[] = {"rule", "crd", "file", "version", "field", "reason", NULL};
    ct_arena *arena = file->arena;
    ct_ignore ignore = {.place = ct_conf_place(file, node)};
    ct_conf_pairs pairs = ct_conf_map(file, node, keys);
    for (size_t i = 0; i < pairs.len; i++) {
        ct_conf_pair pair = pairs.at[i];
        if (strcmp(pair.name, "file") == 0) {
            read_globs(file, pair.value, &ignore.files);
            if (!ignore.files.len)
                ct_conf_fail(file, pair.key, "`file` needs a glob");
            continue;
        }
        if (strcmp(pair.name, "field") == 0) {
            read_fields(file, pair.value, &ignore.fields);
            if (!ignore.fields.len)
                ct_conf_fail(file, pair.key, "`field` needs a field");
            continue;
        }
        const char *text = ct_conf_text(file, pair.value);
        if (strcmp(pair.name, "crd") == 0) {
            ignore.crd = text;
        } else if (strcmp(pair.name, "version") == 0) {
            ignore.version = text;
        } else if (strcmp(pair.name, "rule") == 0) {
            ct_conf_fail(file, pair.value, check_ignored_rule(arena, registry, text));
            ignore.rule = text;
        }
    }
    bool is_for_diff = ignore.version || ignore.fields.len;
    if (is_for_diff && ignore.rule && !names_changes(ignore.rule))
        ct_conf_fail(file, node, "`version` and `field` go only with the changes of `diff`");
    if (ignore.crd && ignore.rule && strcmp(ignore.rule, CT_OPAQUE) == 0)
        ct_conf_fail(file, node, "`" CT_OPAQUE "` is accepted by `file`, and takes no `crd`");
    if (!ignore.rule && !ignore.crd && !ignore.files.len && !is_for_diff)
        ct_conf_fail(file, node, "an entry of `ignore` needs `rule`, `crd` or `file`");
    ct_ignores *list = ignore.files.len ? &config->ignore_some : &config->ignore;
    CT_PUSH(file->arena, *list, ignore);
}

static ct_config_entry read_entry(ct_conf_file *file, ct_conf_pair pair) {
    ct_config_entry entry = {.key = {pair.name, ct_conf_place(file, pair.key)}};
    ct_conf_pairs items = ct_conf_list(file, pair.value);
    for (size_t i = 0; i < items.len; i++) {
        struct fy_node *item = items.at[i].value;
        CT_PUSH(file->arena, entry.values,
                (ct_config_value){ct_conf_text(file, item), ct_conf_place(file, item)});
    }
    return entry;
}

static ct_config_entries read_entries(ct_conf_file *file, struct fy_node *node) {
    ct_config_entries entries = {0};
    ct_conf_pairs pairs = ct_conf_map(file, node, NULL);
    for (size_t i = 0; i < pairs.len; i++)
        CT_PUSH(file->arena, entries, read_entry(file, pairs.at[i]));
    return entries;
}

static ct_conf_pairs items_of(ct_conf_file *file, ct_conf_pairs pairs, const char *key) {
    return ct_conf_list(file, ct_conf_find(pairs, key).value);
}

static void read_root(ct_conf_file *file, ct_config *config, ct_registry *registry) {
    static const char *const keys[] = {"custom", "rules",     "limits",     "exclude",  "ignore",
                                       "keep",   "paths",     "fail-on",    "baseline", "strip",
                                       "fit",    "overrides", "kubernetes", "saved",    NULL};
    ct_arena *arena = file->arena;
    ct_conf_pairs pairs = ct_conf_map(file, file->root, keys);
    /* First, because other keys may name these rules. */
    ct_conf_pairs items = items_of(file, pairs, "custom");
    for (size_t i = 0; i < items.len; i++)
        ct_custom_read(file, registry, items.at[i].value);
    config->top = read_layer(file, registry, pairs);
    items = items_of(file, pairs, "overrides");
    for (size_t i = 0; i < items.len; i++)
        CT_PUSH(arena, config->overrides, read_override(file, registry, items.at[i].value));
    ct_conf_pair exclude = ct_conf_find(pairs, "exclude");
    read_globs(file, exclude.value, &config->exclude);
    config->exclude_place = ct_conf_place(file, exclude.key);
    items = items_of(file, pairs, "ignore");
    for (size_t i = 0; i < items.len; i++)
        read_ignore(file, config, registry, items.at[i].value);
    read_fields(file, ct_conf_find(pairs, "keep").value, &config->keep);
    config->paths = read_entry(file, ct_conf_find(pairs, "paths"));
    config->fail_on = read_entry(file, ct_conf_find(pairs, "fail-on"));
    config->baseline = read_entry(file, ct_conf_find(pairs, "baseline"));
    config->saved = read_entry(file, ct_conf_find(pairs, "saved"));
    config->strip = read_entries(file, ct_conf_find(pairs, "strip").value);
    config->fit = read_entries(file, ct_conf_find(pairs, "fit").value);
}

const char *ct_config_load(ct_config *config, ct_registry *registry, const char *path,
                           ct_place *place) {
    ct_arena *arena = registry->arena;
    config->path = path;
    /* A pipe lies in no folder. */
    config->named_folder = ct_os_is_descriptor(path) ? "." : ct_path_folder(arena, path);
    config->folder = ct_path_real(arena, config->named_folder);
    ct_conf_file file;
    ct_conf_open(&file, arena, path, MOST_MIB);
    read_root(&file, config, registry);
    ct_conf_close(&file);
    *place = file.place;
    return file.error;
}
