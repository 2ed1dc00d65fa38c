/* Regular expressions as Go's regexp package reads them: a schema's `pattern`, and those in CEL
 * rules. Users' own patterns are PCRE2's, in base/pattern.h. Pure functions. */
#ifndef CT_REGEXP_REGEXP_H
#define CT_REGEXP_REGEXP_H

#include "base/arena.h"

/* Why regexp.Compile refuses the pattern, or NULL. It is a clause on one line, which quotes the
 * offending part and says what to write instead where that is plain. What only some releases of Go
 * refuse is no error. */
const char *ct_regexp_error(ct_arena *arena, ct_str pattern);

/* Whether the pattern matches anywhere in the text. Unsure if it does not compile, if PCRE2 might
 * answer otherwise than Go, or if the match takes too long. The arena is left as it was. */
ct_answer ct_regexp_match(ct_arena *arena, ct_str pattern, ct_str text);

#endif
