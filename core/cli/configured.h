/* The keys of the configuration that stand for flags and operands. */
#ifndef CT_CLI_CONFIGURED_H
#define CT_CLI_CONFIGURED_H

#include "cli/args.h"

/* Checks them all, whichever command runs. Adds to `args` what the command line left unsaid, and
 * gives the settings their sections. Gives the first mistake and its place, or NULL. */
const char *ct_configure(ct_args *args, ct_arena *arena, ct_settings *settings, ct_place *place);

#endif
