/* Keeps what a command writes from replacing what it reads. */
#ifndef CT_ENGINE_OVERWRITE_H
#define CT_ENGINE_OVERWRITE_H

#include "engine/result.h"

enum { CT_READ_AS_INPUT = 1, CT_READ_AS_EVIDENCE = 2 };

/* Notes a file that is read for a PATH or for --used-by, by its real path. */
void ct_overwrite_protect(ct_result *result, const char *real, unsigned reading);
/* All that was noted of the file, or 0. */
unsigned ct_overwrite_readings(const ct_result *result, const char *real);
/* Whether a flag or the configuration names the file as one to read. */
bool ct_overwrite_is_named(const ct_options *options, ct_arena *arena, const char *real);
/* Whether the file is a record of a cluster or of Helm, which is not to be rewritten in place. */
bool ct_overwrite_is_record(const ct_options *options, ct_arena *arena, const char *real);

/* Writes a report or a baseline, unless that would replace an input or a manifest. It records a
 * failure. */
bool ct_overwrite_write(const ct_options *options, ct_result *result, const char *path, ct_str text,
                        bool is_baseline);

#endif
