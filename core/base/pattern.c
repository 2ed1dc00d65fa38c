#include "base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* PCRE2's own match limit starts again at each position in the text, so the steps of a whole
 * search are counted through callouts. A sound pattern takes a few for each byte. */
enum { BASE_STEPS = 2000000, STEPS_PER_BYTE = 50, HEAP_KIB = 64 * 1024 };

struct ct_pattern {
    pcre2_code *code;
    const char *complaint;
};

static void *take(size_t size, void *arena) {
    return ct_arena_take(arena, size);
}

static void keep(void *block, void *arena) {
    (void)block;
    (void)arena;
}

pcre2_general_context *ct_pattern_memory(ct_arena *arena) {
    return pcre2_general_context_create(take, keep, arena);
}

const ct_pattern *ct_pattern_compile(ct_arena *arena, const char *source, const char **error) {
    pcre2_general_context *memory = ct_pattern_memory(arena);
    int cause = 0;
    PCRE2_SIZE offset = 0;
    ct_pattern *pattern = CT_NEW(arena, ct_pattern);
    pattern->code =
        pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, PCRE2_UTF | PCRE2_AUTO_CALLOUT,
                      &cause, &offset, pcre2_compile_context_create(memory));
    if (!pattern->code) {
        PCRE2_UCHAR message[200];
        pcre2_get_error_message(cause, message, sizeof message);
        *error = ct_arena_printf(arena, "the pattern `%s` is wrong at character %zu: %s", source,
                                 (size_t)offset + 1, (const char *)message);
        return NULL;
    }
    pattern->complaint = ct_arena_printf(
        arena, "the pattern `%s` passed the match limit: it backtracks too much", source);
    return pattern;
}

static int count_step(pcre2_callout_block *block, void *steps_left) {
    (void)block;
    return --*(int64_t *)steps_left < 0 ? PCRE2_ERROR_MATCHLIMIT : 0;
}

ct_match ct_pattern_match(const ct_pattern *pattern, ct_str text) {
    pcre2_match_data *data = pcre2_match_data_create(1, NULL);
    pcre2_match_context *context = pcre2_match_context_create(NULL);
    if (!data || !context)
        ct_out_of_memory();
    int64_t steps_left = BASE_STEPS + STEPS_PER_BYTE * (int64_t)text.len;
    pcre2_set_callout(context, count_step, &steps_left);
    pcre2_set_heap_limit(context, HEAP_KIB);
    int result = pcre2_match(pattern->code, (PCRE2_SPTR)text.ptr, text.len, 0, 0, data, context);
    pcre2_match_context_free(context);
    pcre2_match_data_free(data);
    if (result >= 0)
        return CT_MATCH;
    return result == PCRE2_ERROR_NOMATCH ? CT_NO_MATCH : CT_MATCH_GAVE_UP;
}

const char *ct_pattern_complaint(const ct_pattern *pattern) {
    return pattern->complaint;
}
