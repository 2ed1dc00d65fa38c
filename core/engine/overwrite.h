/* Keeps what a command writes from replacing what it reads. */
#ifndef CT_ENGINE_OVERWRITE_H
#define CT_ENGINE_OVERWRITE_H

#include "engine/result.h"

/* Notes a file that was found under a PATH or under --used-by, by its real path. */
void ct_overwrite_protect(ct_result *result, const char *real);
bool ct_overwrite_is_protected(const ct_result *result, const char *real);
/* Whether a flag or the configuration names the file as one to read. */
bool ct_overwrite_is_named(const ct_options *options, ct_arena *arena, const char *real);
/* Whether the file is a record of a cluster or of Helm, which is not to be rewritten in place. */
bool ct_overwrite_is_record(const ct_options *options, ct_arena *arena, const char *real);

/* Writes a report or a baseline, unless that would replace an input or a manifest. It records a
 * failure. */
bool ct_overwrite_write(const ct_options *options, ct_result *result, const char *path, ct_str text,
                        bool is_baseline);

#endif
