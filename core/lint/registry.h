/* The loaded rules and their settings. It is filled on one thread, and then only read.
 * Functions that can fail give the message, in the registry's arena, or NULL. */
#ifndef CT_LINT_REGISTRY_H
#define CT_LINT_REGISTRY_H

#include "base/arena.h"

typedef struct ct_setting {
    ct_option option;
    const char *text;
    int64_t number;
} ct_setting;

/* Who makes a rule's findings, and how far settings can change them. */
typedef enum ct_authorship {
    CT_OF_RULE,           /* its events do */
    CT_OWN_FINDING,       /* a command does; see own_ids.h */
    CT_OWN_CHANGE,        /* `diff` does, and the class of each change gives its severity */
    CT_OWN_ERRORS_REFUSE, /* a command does, but an error says that something was not done, and
                             stays */
    CT_OWN_REFUSAL        /* each of its findings is such a one */
} ct_authorship;

typedef struct ct_loaded_rule {
    ct_rule rule;       /* a copy, with zeros for what an older plugin does not know */
    const char *origin; /* the file that it came from */
    CT_VEC(ct_setting) settings;
    const void *data; /* for a rule that the host itself implements */
    size_t index;     /* in the registry, and in each copy of that */
    /* The copy of this rule that sees the whole set, if that is another one. */
    const struct ct_loaded_rule *of_set;
    ct_authorship authorship;
    ct_severity severity;
    bool has_severity;     /* from the user */
    bool has_own_severity; /* which was given to its id, and not to its pack */
    bool enabled;
} ct_loaded_rule;

typedef CT_VEC(ct_loaded_rule *) ct_loaded_rules;

typedef struct ct_registry {
    ct_arena *arena;
    ct_loaded_rules rules;
    CT_VEC(void *) libraries;
} ct_registry;

/* Those that have the CT_RULE_* flag or, unless `has_it`, that lack it. */
ct_loaded_rules ct_rules_by_flag(ct_arena *arena, const ct_loaded_rules *rules, unsigned flag,
                                 bool has_it);
const char *ct_severity_name(ct_severity severity);
const char *ct_severity_parse(ct_arena *arena, const char *word, ct_severity *severity);

const char *ct_registry_add(ct_registry *registry, const ct_rule *rule, const char *origin,
                            const void *data);
const char *ct_registry_add_plugin(ct_registry *registry, const ct_plugin *plugin,
                                   const char *origin);
/* Rules whose settings can change apart from the original's. Only the original is closed. */
ct_registry ct_registry_copy(const ct_registry *registry);
ct_loaded_rule *ct_registry_find(const ct_registry *registry, const char *id);
/* The rules that `name` stands for: one, or a pack's. Fails, with a suggestion, on none.
 * The list grows, and the message is made, in `arena`. */
const char *ct_registry_select(const ct_registry *registry, ct_arena *arena, const char *name,
                               ct_loaded_rules *selected);
/* The same, for a setting: a pack stands for its rules less the refusals, and one of those fails.
 */
const char *ct_registry_select_to_set(const ct_registry *registry, ct_arena *arena,
                                      const char *name, ct_loaded_rules *selected);
const char *ct_registry_enable(ct_registry *registry, const char *name, bool enabled);
const char *ct_rule_set_option(ct_arena *arena, ct_loaded_rule *loaded, const char *option,
                               const char *value);
const ct_setting *ct_rule_setting(const ct_loaded_rule *loaded, const char *option);
/* Whether `name` is the id itself or its pack, or a custom rule's id without "custom/". */
bool ct_rule_has_name(const char *id, const char *name);

/* The rest is in loader.c, or in loader_linked.c where the packs are linked into the program. */

/* Loads one plugin. Loading the same file again does nothing. */
const char *ct_registry_load(ct_registry *registry, const char *path);
/* Where the packs that came with the running program are; NULL if they are linked in. */
const char *ct_registry_pack_folder(ct_arena *arena);
/* Loads the built-in packs from `folder`, and the files or folders in `search_path`. */
const char *ct_registry_load_packs(ct_registry *registry, const char *folder,
                                   const char *search_path);
void ct_registry_close(ct_registry *registry);

#endif
