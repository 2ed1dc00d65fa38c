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
    enum { MOST_BYTES = 80 };
    char *excerpt = ct_arena_zeroed(arena, MOST_BYTES + sizeof "...");
    size_t len = 0;
    size_t at = 0;
    for (; at < text.len && len < MOST_BYTES; at++) {
        bool is_space = (unsigned char)text.ptr[at] <= ' ';
        if (!is_space || (len && excerpt[len - 1] != ' '))
            excerpt[len++] = (char)(is_space ? ' ' : text.ptr[at]);
    }
    if (at == text.len)
        return excerpt;
    for (; len && (text.ptr[at] & 0xc0) == 0x80; at--)
        len--;
    memcpy(excerpt + len, "...", sizeof "...");
    return excerpt;
}
