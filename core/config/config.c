#include "config/config.h"

#include "base/os.h"
#include "base/suggest.h"
#include "config/custom.h"
#include "files/file.h"
#include "files/glob.h"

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

bool ct_config_covers(ct_arena *scratch, const ct_strvec *globs, const char *name) {
    bool is_outside = ct_str_starts(ct_str_of(name), "../");
    for (size_t i = 0; i < globs->len; i++)
        if ((!is_outside || ct_str_starts(ct_str_of(globs->at[i]), "../")) &&
            ct_glob_covers(scratch, globs->at[i], name))
            return true;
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
            ct_conf_fail(file, pair.value,
                         ct_registry_select_to_set(registry, arena, text, &(ct_loaded_rules){0}));
            ignore.rule = text;
        }
    }
    bool is_for_diff = ignore.version || ignore.fields.len;
    if (is_for_diff && ignore.rule && !names_changes(ignore.rule))
        ct_conf_fail(file, node, "`version` and `field` go only with the changes of `diff`");
    if (ignore.crd && ignore.rule && strcmp(ignore.rule, ct_id_name(CT_ID_OPAQUE)) == 0)
        ct_conf_fail(file, node, "`input/opaque` is accepted by `file`, and takes no `crd`");
    if (!ignore.rule && !ignore.crd && !ignore.files.len && !is_for_diff)
        ct_conf_fail(file, node, "an entry of `ignore` needs `rule`, `crd` or `file`");
    CT_PUSH(arena, config->ignore, ignore);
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

static ct_config_entry take_entry(ct_config_entries *entries, const char *key) {
    ct_config_entry taken = {0};
    for (size_t i = 0; i < entries->len; i++)
        if (strcmp(entries->at[i].key.text, key) == 0)
            taken = entries->at[i];
    CT_FILTER(*entries, i, entries->at[i].key.text != taken.key.text);
    return taken;
}

static ct_config_vendoring read_vendoring(ct_conf_file *file, struct fy_node *node) {
    ct_config_vendoring one = {.keys = read_entries(file, node)};
    one.from = take_entry(&one.keys, "from");
    one.to = take_entry(&one.keys, "to");
    if (!one.from.values.len || one.to.values.len != 1)
        ct_conf_fail(file, node, "an entry of `vendor` needs `from`, and one folder as `to`");
    return one;
}

static ct_conf_pairs items_of(ct_conf_file *file, ct_conf_pairs pairs, const char *key) {
    return ct_conf_list(file, ct_conf_find(pairs, key).value);
}

static void read_root(ct_conf_file *file, ct_config *config, ct_registry *registry) {
    static const char *const keys[] = {"custom", "rules",     "limits",     "exclude",  "ignore",
                                       "keep",   "paths",     "fail-on",    "baseline", "strip",
                                       "fit",    "overrides", "kubernetes", "saved",    "validate",
                                       "vendor", NULL};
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
    config->validate = read_entries(file, ct_conf_find(pairs, "validate").value);
    config->object_paths = take_entry(&config->validate, "paths");
    items = items_of(file, pairs, "vendor");
    for (size_t i = 0; i < items.len; i++)
        CT_PUSH(arena, config->vendor, read_vendoring(file, items.at[i].value));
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
