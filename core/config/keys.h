/* The keys of the configuration that stand for flags and paths. */
#ifndef CT_CONFIG_KEYS_H
#define CT_CONFIG_KEYS_H

#include "config/config.h"
#include "invocation/invocation.h"

/* Adds to the invocation what the configuration says and its own flags and paths leave unsaid. */
ct_problem ct_keys_add(ct_invocation *invocation, ct_arena *arena, const ct_config *config);
/* Makes a `vendor` without paths into the one that an entry of the configuration stands for. */
ct_problem ct_keys_add_vendoring(ct_invocation *invocation, ct_arena *arena,
                                 const ct_config *config, const ct_config_vendoring *entry);

#endif
