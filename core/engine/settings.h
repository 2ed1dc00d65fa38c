/* The rules and the configuration that commands run with. They are loaded once, and then only
 * read, by any number of runs and threads. Each of these wins over those before it: the top of the
 * configuration, its section for the command, its `overrides`, and the flags. */
#ifndef CT_ENGINE_SETTINGS_H
#define CT_ENGINE_SETTINGS_H

#include "lint/config.h"
#include "rewrite/docs.h"
#include "rewrite/fit.h"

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

typedef CT_VEC(ct_override) ct_overrides;

typedef struct ct_settings_options {
    const char *pack_folder; /* of the built-in packs */
    const char *plugin_path; /* files and folders, parted by colons; may be NULL */
    ct_strvec plugins;
    const char *config; /* NULL for the nearest .crdtrim.yaml */
    bool no_config;
    ct_overrides overrides;
    unsigned limits; /* CT_LIMIT_*; 0 leaves them to the configuration */
    ct_kubernetes kubernetes;
} ct_settings_options;

/* What the configuration's `strip` or `fit` says of rules and limits. */
typedef struct ct_config_section {
    ct_overrides overrides;
    unsigned limits;
    bool has_limits;
} ct_config_section;

typedef struct ct_config_sections {
    ct_config_section own; /* of the command that runs */
    /* What a printed command will find in the configuration. */
    ct_config_section fit;
    ct_headroom fit_headroom;
    ct_keep fit_keep;
    bool fit_has_evidence;   /* `used-by` */
    bool fit_allows_more;    /* than documentation: `allow` */
    bool strip_has_removal;  /* which only a flag that names another sets aside */
    bool strip_has_evidence; /* `used-by` or `saved` */
} ct_config_sections;

typedef struct ct_settings {
    ct_arena arena;
    ct_settings_options options; /* which a printed command must repeat */
    ct_config_sections sections;
    ct_registry registry;
    ct_config config;
    ct_loaded_rules enabled;
    ct_loaded_rules guards; /* enabled or not */
    unsigned limits;
    ct_kubernetes kubernetes;         /* the oldest server that must accept the CRDs */
    int64_t max_size;                 /* the budget for one CRD, or 0 */
    const struct ct_settings *of_fit; /* what `fit` would have, given the same flags */
    struct ct_settings_shared *shared;
} ct_settings;

/* Gives the first mistake and its place, or NULL. Free the settings either way, after the last
 * result that was made with them. The strings of `options` must last as long. */
const char *ct_settings_load(ct_settings *settings, const ct_settings_options *options,
                             ct_place *place);
/* The mistake in an override, or NULL. */
const char *ct_settings_try(const ct_settings *settings, ct_override override);
/* Before the settings are first used. The overrides must have been tried. */
void ct_settings_set_sections(ct_settings *settings, const ct_config_sections *sections);
/* The settings that hold for one file, by its real path, which may lead into an archive. It is
 * `settings` itself unless the configuration treats the file apart. For the main thread only. */
const ct_settings *ct_settings_for(const ct_settings *settings, const char *real);
/* The path by which the configuration's globs know a file: from its folder, or from the working
 * folder if there is no configuration. A pipe is "-". */
const char *ct_settings_name_file(const ct_settings *settings, ct_arena *arena, const char *path);
void ct_settings_free(ct_settings *settings);

#endif
