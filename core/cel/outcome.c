#include "cel/outcome.h"

void ct_cel_refuse(ct_cel_outcome *outcome, ct_arena *arena, size_t offset, const char *advice,
                   const char *format, ...) {
    if (ct_cel_is_refused(outcome))
        return;
    va_list arguments;
    va_start(arguments, format);
    outcome->problem = ct_arena_vprintf(arena, format, arguments);
    va_end(arguments);
    outcome->verdict = CT_CEL_REFUSED;
    outcome->offset = offset;
    outcome->advice = advice;
}

void ct_cel_give_up(ct_cel_outcome *outcome, size_t offset, const char *advice,
                    const char *problem) {
    if (outcome->verdict != CT_CEL_COMPILES)
        return;
    outcome->verdict = CT_CEL_UNKNOWN;
    outcome->offset = offset;
    outcome->problem = problem;
    outcome->advice = advice;
}

void ct_cel_require(ct_cel_outcome *outcome, int since, size_t offset, ct_str feature,
                    const char *workaround) {
    if (since <= outcome->since)
        return;
    outcome->since = since;
    outcome->feature = feature;
    outcome->feature_offset = offset;
    outcome->workaround = workaround;
}

const char *ct_cel_excerpt(ct_arena *arena, ct_str text) {
    return ct_str_excerpt(arena, text, 80);
}
