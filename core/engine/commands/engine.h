/* The engine: options in, a result out. It reads no flag and no variable of the environment, writes
 * only where the options say, and ends the program only if memory runs out. */
#ifndef CT_ENGINE_COMMANDS_ENGINE_H
#define CT_ENGINE_COMMANDS_ENGINE_H

#include "engine/result.h"

/* Runs one command. Free the result afterwards, whatever happened. */
void ct_engine_run(const ct_options *options, ct_result *result);

#endif
