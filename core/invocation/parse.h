/* Reads a command line, the user's or a rule's. Rules run on several threads, so getopt() will not
 * do. Each function gives the mistake, or NULL. */
#ifndef CT_INVOCATION_PARSE_H
#define CT_INVOCATION_PARSE_H

#include "invocation/invocation.h"

/* `words` are those after `crdtrim`, and are not copied. `verb` gets the first that is no flag, or
 * NULL. The command is CT_NO_COMMAND for `help` and `completion`, and without a verb. */
const char *ct_invocation_parse(ct_arena *arena, ct_strvec words, ct_invocation *invocation,
                                const char **verb);
const char *ct_command_parse(ct_arena *arena, const char *name, ct_command *command);

#endif
