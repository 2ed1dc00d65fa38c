/* From flags to the engine's options. Each function gives the first mistake, or NULL. What it makes
 * is in the arena. */
#ifndef CT_CLI_OPTIONS_H
#define CT_CLI_OPTIONS_H

#include "cli/args.h"

const char *ct_read_settings_options(const ct_args *args, ct_arena *arena,
                                     ct_settings_options *options);
const char *ct_read_options(const ct_args *args, ct_arena *arena, const ct_settings *settings,
                            ct_options *options);
/* Reads only the flags that can be keys of the configuration. */
const char *ct_read_keys(const ct_args *keys, ct_arena *arena, const ct_settings *settings,
                         ct_config_section *section, ct_options *options);

/* Whether `select` is to print a list in place of manifests. */
static inline bool ct_wants_list(const ct_args *args) {
    return ct_arg_choice(args, CT_FLAG_EMIT) > 0;
}

#endif
