/* Regular expressions as Go's regexp package reads them: a schema's `pattern`, and those in CEL
 * rules. Users' own patterns are PCRE2's, in base/pattern.h. */
#ifndef CT_REGEXP_REGEXP_H
#define CT_REGEXP_REGEXP_H

#include "base/arena.h"

/* Why regexp.Compile refuses the pattern, or NULL. It is a clause on one line, which quotes the
 * offending part and says what to write instead where that is plain. What only some releases of Go
 * refuse is no error. */
const char *ct_regexp_error(ct_arena *arena, ct_str pattern);

/* Compiled patterns by their text. Any number of threads may use one cache at once. */
typedef struct ct_regexp_cache ct_regexp_cache;

ct_regexp_cache *ct_regexp_cache_new(void);
void ct_regexp_cache_free(ct_regexp_cache *cache);

/* One thread's means of matching. */
typedef struct ct_matcher {
    ct_arena *arena;        /* is left as it was */
    ct_regexp_cache *cache; /* may be NULL */
    int64_t steps_left;     /* for all of its matches together; a step takes some nanoseconds */
} ct_matcher;

/* Whether the pattern matches anywhere in the text. Unsure if it does not compile, if PCRE2 might
 * answer otherwise than Go, or if the match takes too long. */
ct_answer ct_regexp_search(ct_matcher *matcher, ct_str pattern, ct_str text);
/* The same, for the first match that starts at or after `from`, which it gives in `*found`. */
ct_answer ct_regexp_find(ct_matcher *matcher, ct_str pattern, ct_str text, size_t from,
                         ct_str *found);
/* ct_regexp_search() for a caller that has few and short texts. */
ct_answer ct_regexp_match(ct_arena *arena, ct_str pattern, ct_str text);

#endif
