/* Parsed expressions by their text, for all documents of a pass. Any number of threads may use
 * one cache at once. */
#ifndef CT_CEL_CACHE_H
#define CT_CEL_CACHE_H

#include "base/arena.h"

typedef struct ct_cel_cache ct_cel_cache;

ct_cel_cache *ct_cel_cache_new(void);
void ct_cel_cache_free(ct_cel_cache *cache);
/* If the cache is NULL or full, the program is made in the arena. */
const struct ct_cel_program *ct_cel_cache_parse(ct_cel_cache *cache, ct_arena *arena,
                                                ct_str source);

#endif
