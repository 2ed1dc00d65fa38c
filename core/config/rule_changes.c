#include "config/rule_changes.h"

#include "base/str.h"
#include "lint/finding.h"

static const char *apply(ct_arena *arena, ct_loaded_rule *loaded, ct_rule_change change) {
    loaded->enabled = change.enabled;
    loaded->has_own_severity |= change.option && change.place.file;
    return change.option ? ct_rule_set_option(arena, loaded, change.option, change.value) : NULL;
}

void ct_rule_changes_apply(const ct_rule_changes *changes, ct_registry *registry) {
    for (size_t i = 0; i < changes->len; i++)
        apply(registry->arena, registry->rules.at[changes->at[i].index], changes->at[i]);
}

static void read_options(ct_conf_file *file, ct_loaded_rule *trial, struct fy_node *node,
                         bool is_named, ct_rule_changes *changes) {
    ct_conf_pairs options = ct_conf_map(file, node, NULL);
    for (size_t i = 0; i < options.len; i++) {
        ct_rule_change change = {trial->index, true, options.at[i].name,
                                 ct_conf_text(file, options.at[i].value),
                                 is_named ? ct_conf_place(file, options.at[i].key) : (ct_place){0}};
        ct_conf_fail(file, options.at[i].key, apply(file->arena, trial, change));
        CT_PUSH(file->arena, *changes, change);
    }
}

static bool is_in_pack(const ct_loaded_rule *loaded, const char *pack) {
    return ct_str_starts(ct_str_of(loaded->rule.id), pack) && loaded->rule.id[strlen(pack)] == '/';
}

/* `off`, `on`, a severity, or a map of options. */
static void read_rule(ct_conf_file *file, ct_loaded_rule *trial, const ct_conf_pair *line,
                      ct_rule_changes *changes) {
    ct_arena *arena = file->arena;
    struct fy_node *value = line->value;
    bool has_options = value && fy_node_is_mapping(value);
    const char *word = has_options ? "on" : ct_conf_text(file, value);
    ct_rule_change change = {.index = trial->index,
                             .enabled = strcmp(word, "off") != 0 && strcmp(word, "false") != 0};
    if (!is_in_pack(trial, line->name))
        change.place = ct_conf_place(file, line->key);
    if (change.enabled && strcmp(word, "on") != 0 && strcmp(word, "true") != 0) {
        change.option = "severity";
        change.value = word;
    }
    if (apply(arena, trial, change))
        ct_conf_fail(
            file, value,
            ct_arena_printf(
                arena, "a rule is `on`, `off`, a severity or a map of options, not `%s`", word));
    CT_PUSH(arena, *changes, change);
    if (has_options)
        read_options(file, trial, value, change.place.file != NULL, changes);
}

ct_rule_changes ct_rule_changes_read(ct_conf_file *file, const ct_registry *registry,
                                     struct fy_node *node) {
    ct_rule_changes changes = {0};
    ct_registry trial = ct_registry_copy(registry);
    ct_conf_pairs rules = ct_conf_map(file, node, NULL);
    /* Packs first, so that a rule's own line wins wherever it stands. */
    for (int packs = 1; packs >= 0; packs--) {
        for (size_t i = 0; i < rules.len && !file->error; i++) {
            const ct_conf_pair *line = &rules.at[i];
            ct_loaded_rules selected = {0};
            ct_conf_fail(file, line->key,
                         ct_registry_select_to_set(&trial, file->arena, line->name, &selected));
            for (size_t j = 0; j < selected.len; j++)
                if (is_in_pack(selected.at[j], line->name) == packs)
                    read_rule(file, selected.at[j], line, &changes);
        }
    }
    return changes;
}
