/* The rules and the configuration that commands run with. They are loaded once, and then only
 * read, by any number of runs and threads. */
#ifndef CT_ENGINE_SETTINGS_H
#define CT_ENGINE_SETTINGS_H

#include "lint/config.h"

typedef enum ct_override_kind {
    CT_OVERRIDE_ENABLE,  /* rules or packs, parted by commas */
    CT_OVERRIDE_DISABLE, /* the same */
    CT_OVERRIDE_SET,     /* ID.OPTION=VALUE */
    CT_OVERRIDE_MAX_SIZE /* a size, for the rules with CT_RULE_BUDGET */
} ct_override_kind;

/* A change to the rules that wins over the configuration, and over the overrides before it. */
typedef struct ct_override {
    ct_override_kind kind;
    const char *value;
} ct_override;

typedef struct ct_settings_options {
    const char *pack_folder; /* of the built-in packs */
    const char *plugin_path; /* files and folders, parted by colons; may be NULL */
    ct_strvec plugins;
    const char *config; /* NULL for the nearest .crdtrim.yaml */
    bool no_config;
    CT_VEC(ct_override) overrides;
    unsigned limits; /* CT_LIMIT_*; 0 leaves them to the configuration */
} ct_settings_options;

typedef struct ct_settings {
    ct_arena arena;
    ct_settings_options options; /* which a printed command must repeat */
    ct_registry registry;
    ct_config config;
    ct_loaded_rules enabled;
    ct_loaded_rules guards; /* enabled or not */
    unsigned limits;
    int64_t max_size; /* the budget for one CRD, or 0 */
} ct_settings;

/* Gives the first mistake and its place, or NULL. Free the settings either way, after the last
 * result that was made with them. The strings of `options` must last as long. */
const char *ct_settings_load(ct_settings *settings, const ct_settings_options *options,
                             ct_place *place);
/* The settings that hold for one file, by its real path, which may lead into an archive. It is
 * `settings` itself unless the configuration treats the file apart. For the main thread only. */
const ct_settings *ct_settings_for(const ct_settings *settings, const char *real);
void ct_settings_free(ct_settings *settings);

#endif
