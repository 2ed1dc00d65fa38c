/* Sends a result where the flags say, and settles the exit status. A write that fails is recorded
 * in the result. */
#ifndef CT_CLI_REPORTS_H
#define CT_CLI_REPORTS_H

#include "engine/result.h"

/* Reads --format, --report and --by, and asks the engine for the sizes that they need. Gives the
 * mistake, or NULL. */
const char *ct_reports_prepare(ct_arena *arena, ct_options *options);
/* In every format that was asked for. */
void ct_reports_write(const ct_options *options, ct_result *result);
/* Writes to standard output. */
void ct_reports_print(ct_result *result, ct_str text);
/* Prints the problems, and gives the exit status. */
int ct_reports_finish(const ct_options *options, ct_result *result);

#endif
