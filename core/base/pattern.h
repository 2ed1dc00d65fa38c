/* A user's regular expression, through PCRE2, with a bound on the work that one match may take.
 * A compiled pattern may be used by several threads. */
#ifndef CT_BASE_PATTERN_H
#define CT_BASE_PATTERN_H

#include "base/arena.h"

typedef struct ct_pattern ct_pattern;

typedef enum ct_match { CT_NO_MATCH, CT_MATCH, CT_MATCH_GAVE_UP } ct_match;

/* It lives in the arena. NULL, with the cause in `*error`, if it does not compile. */
const ct_pattern *ct_pattern_compile(ct_arena *arena, const char *source, const char **error);
ct_match ct_pattern_match(const ct_pattern *pattern, ct_str text);
/* Has PCRE2 take its memory from the arena. */
struct pcre2_real_general_context_8 *ct_pattern_memory(ct_arena *arena);
/* The message for CT_MATCH_GAVE_UP. */
const char *ct_pattern_complaint(const ct_pattern *pattern);

#endif
