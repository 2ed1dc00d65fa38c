#include "lint/config.h"

#include "base/suggest.h"
#include "files/file.h"
#include "lint/custom.h"

enum { MOST_MIB = 8 };

const char *ct_config_find(ct_arena *arena) {
    const char *real = ct_path_real(arena, ".");
    for (const char *up = ""; real; up = ct_arena_printf(arena, "../%s", up)) {
        const char *path = ct_path_join(arena, up, ".crdtrim.yaml");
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

bool ct_config_ignores(const ct_config *config, const char *rule, const char *crd) {
    for (size_t i = 0; config && i < config->ignore.len; i++) {
        const ct_ignore *ignore = &config->ignore.at[i];
        if ((!ignore->rule || ct_rule_has_name(rule, ignore->rule)) &&
            (!ignore->crd || (crd && ct_glob_match(ignore->crd, ct_str_of(crd), false))))
            return true;
    }
    return false;
}

/* `off`, `on`, a severity, or a map of options. */
static void read_rule(ct_conf_file *file, ct_loaded_rule *loaded, struct fy_node *value) {
    ct_arena *arena = file->arena;
    loaded->enabled = true;
    if (value && fy_node_is_mapping(value)) {
        ct_conf_pairs options = ct_conf_map(file, value, NULL);
        for (size_t i = 0; i < options.len; i++)
            ct_conf_fail(file, options.at[i].key,
                         ct_rule_set_option(arena, loaded, options.at[i].name,
                                            ct_conf_text(file, options.at[i].value)));
        return;
    }
    const char *word = ct_conf_text(file, value);
    if (strcmp(word, "off") == 0 || strcmp(word, "false") == 0)
        loaded->enabled = false;
    else if (strcmp(word, "on") != 0 && strcmp(word, "true") != 0 &&
             ct_severity_parse(arena, word, &loaded->severity))
        ct_conf_fail(
            file, value,
            ct_arena_printf(
                arena, "a rule is `on`, `off`, a severity or a map of options, not `%s`", word));
}

static bool is_in_pack(const ct_loaded_rule *loaded, const char *pack) {
    return ct_str_starts(ct_str_of(loaded->rule.id), pack) && loaded->rule.id[strlen(pack)] == '/';
}

static void read_rules(ct_conf_file *file, ct_registry *registry, struct fy_node *node) {
    ct_conf_pairs rules = ct_conf_map(file, node, NULL);
    /* Packs first, so that a rule's own line wins wherever it stands. */
    for (int packs = 1; packs >= 0; packs--) {
        for (size_t i = 0; i < rules.len && !file->error; i++) {
            const ct_conf_pair *line = &rules.at[i];
            ct_loaded_rules selected = {0};
            ct_conf_fail(file, line->key,
                         ct_registry_select(registry, file->arena, line->name, &selected));
            for (size_t j = 0; j < selected.len; j++)
                if (is_in_pack(selected.at[j], line->name) == packs)
                    read_rule(file, selected.at[j], line->value);
        }
    }
}

static ct_ignore read_ignore(ct_conf_file *file, const ct_registry *registry,
                             struct fy_node *node) {
    static const char *const keys[] = {"rule", "crd", "reason", NULL};
    ct_ignore ignore = {0};
    ct_conf_pairs pairs = ct_conf_map(file, node, keys);
    for (size_t i = 0; i < pairs.len; i++) {
        const char *text = ct_conf_text(file, pairs.at[i].value);
        if (strcmp(pairs.at[i].name, "crd") == 0) {
            ignore.crd = text;
        } else if (strcmp(pairs.at[i].name, "rule") == 0) {
            ct_loaded_rules selected = {0};
            ct_conf_fail(file, pairs.at[i].value,
                         ct_registry_select(registry, file->arena, text, &selected));
            ignore.rule = text;
        }
    }
    if (!ignore.rule && !ignore.crd)
        ct_conf_fail(file, node, "an entry of `ignore` needs `rule`, `crd` or both");
    return ignore;
}

enum { CUSTOM, RULES, LIMITS, EXCLUDE, IGNORE, KEEP, KEYS };

static void read_item(ct_conf_file *file, ct_config *config, ct_registry *registry, int key,
                      struct fy_node *item) {
    ct_arena *arena = file->arena;
    if (key == CUSTOM)
        ct_custom_read(file, registry, item);
    else if (key == LIMITS)
        ct_conf_fail(file, item, ct_limit_parse(arena, ct_conf_text(file, item), &config->limits));
    else if (key == EXCLUDE)
        CT_PUSH(arena, config->exclude, ct_conf_text(file, item));
    else if (key == IGNORE)
        CT_PUSH(arena, config->ignore, read_ignore(file, registry, item));
    else
        ct_conf_fail(file, item, ct_fields_add(&config->keep, arena, ct_conf_text(file, item)));
}

const char *ct_config_load(ct_config *config, ct_registry *registry, const char *path,
                           ct_place *place) {
    static const char *const keys[] = {"custom", "rules", "limits", "exclude",
                                       "ignore", "keep",  NULL};
    ct_arena *arena = registry->arena;
    config->folder = ct_path_real(arena, ct_path_folder(arena, path));
    ct_conf_file file;
    ct_conf_open(&file, arena, path, MOST_MIB);
    ct_conf_pairs pairs = ct_conf_map(&file, file.root, keys);
    struct fy_node *values[KEYS] = {0};
    for (size_t i = 0; i < pairs.len; i++)
        values[ct_word_index(pairs.at[i].name, keys)] = pairs.at[i].value;
    /* In this order, because `rules` and `ignore` may name custom rules. */
    for (int key = 0; key < KEYS; key++) {
        if (key == RULES) {
            read_rules(&file, registry, values[key]);
            continue;
        }
        ct_conf_pairs items = ct_conf_list(&file, values[key]);
        for (size_t i = 0; i < items.len; i++)
            read_item(&file, config, registry, key, items.at[i].value);
    }
    config->has_limits = config->limits || (values[LIMITS] && fy_node_is_sequence(values[LIMITS]));
    ct_conf_close(&file);
    *place = file.place;
    return file.error;
}
