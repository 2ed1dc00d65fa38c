/* The engine's `strip` on bytes in memory, with the built-in packs of this build. */
#ifndef CT_TESTS_STRIPPING_H
#define CT_TESTS_STRIPPING_H

#include "base/arena.h"

typedef struct ct_strip_mode {
    bool is_template, minify;
    int64_t max_length; /* 0 removes all documentation */
} ct_strip_mode;

typedef struct ct_stripped {
    ct_str text;                 /* in the encoding that it came in */
    const char *error, *refusal; /* with either, the rest is of no use */
    size_t held;                 /* reasons for which something stays */
    ct_cost cost, cost_after;    /* of all its CRDs, but for their `source_bytes` */
} ct_stripped;

ct_stripped ct_strip_bytes(ct_arena *arena, ct_str bytes, ct_strip_mode mode);
/* Whether the cost that a strip has promised is that of its result, which a second strip has read.
 */
static inline bool ct_strip_priced_right(const ct_stripped *once, const ct_stripped *twice) {
    return memcmp(&once->cost_after, &twice->cost, sizeof twice->cost) == 0;
}

/* Puts text that is no CRD into one, as its schema: a fuzzer's changes then land where edits do. */
ct_str ct_strip_frame(ct_arena *arena, ct_str bytes);
/* Loaded once, for the life of the test program. */
const struct ct_settings *ct_default_settings(void);

#endif
