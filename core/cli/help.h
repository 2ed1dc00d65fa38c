/* --help, the man page and completions, from the table of flags. */
#ifndef CT_CLI_HELP_H
#define CT_CLI_HELP_H

#include "base/buf.h"
#include "invocation/flags.h"

/* CT_NO_COMMAND gives the overview. */
void ct_help_text(ct_buf *out, ct_command command);
void ct_help_man(ct_buf *out);
/* False if the shell is unknown. */
bool ct_help_completion(ct_buf *out, const char *shell);

#endif
