/* The rules and the limits that one invocation has for one file. Each of these wins over those
 * before it: the top of the configuration, its section for the command, its `overrides`, and the
 * flags. */
#ifndef CT_CONFIG_SETTINGS_H
#define CT_CONFIG_SETTINGS_H

#include "config/config.h"
#include "config/progress.h"
#include "invocation/invocation.h"

#include <pthread.h>

/* What a process loads once, for all of its invocations. It owns their settings. */
typedef struct ct_setup {
    ct_arena arena;
    ct_registry registry; /* the rules before any setting */
    ct_config config;
    const char *working_folder;
    pthread_mutex_t lock;              /* of the arena, once threads ask for settings */
    ct_progress_callback *on_progress; /* may be NULL */
    void *progress_data;
} ct_setup;

typedef struct ct_settings {
    ct_setup *setup;
    const ct_config *config;
    ct_registry registry;
    ct_policy policy;
    ct_loaded_rules enabled;
    ct_loaded_rules guards; /* enabled or not */
    unsigned limits;
    unsigned limits_of_flag;  /* those that --limits names, or 0 */
    ct_kubernetes kubernetes; /* the oldest server that must accept the CRDs */
    int64_t max_size;         /* the budget for one CRD, or 0 */
    /* Which entries hold for the file: `1` or `0` for each of `overrides`, and then of
     * `ignore`. NULL if none does. */
    const char *matches;
    struct ct_settings_family *family; /* those of the same invocation */
} ct_settings;

/* Those for the files that the configuration does not treat apart. The invocation has the
 * configuration's keys among its arguments, and its strings must last as long as the setup. */
ct_problem ct_settings_make(ct_setup *setup, const ct_invocation *invocation,
                            const ct_settings **settings);
/* Those of the same invocation for one file, by its real path, which may lead into an archive. */
const ct_settings *ct_settings_for(const ct_settings *settings, const char *real);
/* The same, for the file that another invocation has `other` for. Any thread may call it. */
const ct_settings *ct_settings_like(const ct_settings *settings, const ct_settings *other);

/* The path by which the configuration's globs know a file: from its folder, or from the working
 * folder if there is no configuration. A pipe is "-". */
const char *ct_settings_name_file(const ct_settings *settings, ct_arena *arena, const char *path);
/* Whether `ignore` accepts that the file cannot be seen. The entry must name `input/opaque`, unless
 * one without a rule will do `by_any_entry`. */
bool ct_settings_accept_unseen(const ct_settings *settings, const char *path, bool by_any_entry);

#endif
