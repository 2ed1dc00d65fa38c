/* Matches a pattern of Go's through PCRE2, within a limit of steps. */
#include "base/pattern.h"
#include "base/str.h"
#include "base/table.h"
#include "regexp/regexp.h"
#include "regexp/translate.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

/* PCRE2 does not tell how many steps a match took, so each try is charged its whole limit. Nearly
 * all matches end within the first limit, and each further one is `GROWTH` times the last. */
enum { FIRST_STEPS = 200, FIRST_STEPS_PER_BYTE = 5, GROWTH = 10, MOST_TRIES = 4 };
enum { COMPILE_STEPS_PER_BYTE = 20, LONE_MATCH_STEPS = 50000, HEAP_KIB = 32 * 1024 };
enum { MOST_CACHED_BYTES = 16 << 20 };
/* Machine code counts fewer of its steps, so it gets only the first try at a short text. */
enum { MOST_FOR_JIT = 256, MOST_JIT_PATTERNS = 1000 };

typedef struct regexp {
    pcre2_code *code; /* NULL if no answer can be given */
    bool needs_latin1, repeats_empty;
    ct_str pattern; /* only of one that is in a cache */
} regexp;

enum { RECENT = 512 };

struct ct_regexp_cache {
    /* By the address of a pattern's text, which is mostly in a schema. These need no lock. */
    _Atomic(const regexp *) recent[RECENT];
    pthread_mutex_t lock;
    ct_arena arena;
    ct_table by_pattern;
    size_t bytes;
    CT_VEC(pcre2_code *) with_jit; /* whose machine code is not in the arena */
};

ct_regexp_cache *ct_regexp_cache_new(void) {
    ct_regexp_cache *cache = ct_heap_zeroed(1, sizeof *cache);
    pthread_mutex_init(&cache->lock, NULL);
    return cache;
}

void ct_regexp_cache_free(ct_regexp_cache *cache) {
    pthread_mutex_destroy(&cache->lock);
    for (size_t i = 0; i < cache->with_jit.len; i++)
        pcre2_code_free(cache->with_jit.at[i]);
    ct_arena_free(&cache->arena);
    free(cache);
}

static regexp compile(ct_matcher *matcher, ct_arena *home, ct_str pattern, size_t *bytes) {
    ct_translated translated = ct_regexp_translate(matcher->arena, pattern);
    regexp compiled = {NULL, translated.needs_latin1, .repeats_empty = translated.repeats_empty};
    size_t size = 0;
    if (translated.source.len)
        compiled.code = pcre2_compile((PCRE2_SPTR)translated.source.ptr, translated.source.len,
                                      PCRE2_UTF | PCRE2_ANCHORED, &(int){0}, &(PCRE2_SIZE){0},
                                      pcre2_compile_context_create(ct_pattern_memory(home)));
    pcre2_pattern_info(compiled.code, PCRE2_INFO_SIZE, &size);
    *bytes += size + translated.source.len + 2 * pattern.len + sizeof compiled;
    return compiled;
}

/* NULL if the cache is full. */
static const regexp *cached(ct_matcher *matcher, ct_str pattern) {
    ct_regexp_cache *cache = matcher->cache;
    size_t slot = (uintptr_t)pattern.ptr / 8 % RECENT;
    const regexp *recent = cache->recent[slot];
    if (recent && ct_str_equal(recent->pattern, pattern))
        return recent;
    pthread_mutex_lock(&cache->lock);
    regexp *kept = ct_table_get(&cache->by_pattern, pattern);
    if (!kept && cache->bytes < MOST_CACHED_BYTES) {
        kept = CT_ENTRY(&cache->by_pattern, &cache->arena, pattern, regexp);
        *kept = compile(matcher, &cache->arena, pattern, &cache->bytes);
        kept->pattern = ct_str_copy(&cache->arena, pattern);
        if (kept->code && cache->with_jit.len < MOST_JIT_PATTERNS &&
            pcre2_jit_compile(kept->code, PCRE2_JIT_COMPLETE) == 0)
            CT_PUSH(&cache->arena, cache->with_jit, kept->code);
    }
    pthread_mutex_unlock(&cache->lock);
    cache->recent[slot] = kept;
    return kept;
}

static regexp compiled_for(ct_matcher *matcher, ct_str pattern) {
    const regexp *kept = matcher->cache ? cached(matcher, pattern) : NULL;
    if (kept)
        return *kept;
    matcher->steps_left -= COMPILE_STEPS_PER_BYTE * (int64_t)pattern.len;
    return compile(matcher, matcher->arena, pattern, &(size_t){0});
}

/* Without the middle dot, which newer releases of PCRE2 count among many scripts. */
static bool is_latin1(ct_str text) {
    for (size_t i = 0; i < text.len; i++)
        if ((unsigned char)text.ptr[i] > 0xc3)
            return false;
    return !ct_str_has(text, "\xc2\xb7");
}

static ct_answer find(ct_matcher *matcher, ct_str pattern, ct_str text, size_t from,
                      ct_str *found) {
    regexp compiled = compiled_for(matcher, pattern);
    if (!compiled.code || (compiled.needs_latin1 && !is_latin1(text)) ||
        (found && compiled.repeats_empty))
        return CT_UNSURE;
    pcre2_general_context *memory = ct_pattern_memory(matcher->arena);
    pcre2_match_data *data = pcre2_match_data_create(1, memory);
    pcre2_match_context *context = pcre2_match_context_create(memory);
    pcre2_set_heap_limit(context, HEAP_KIB);
    int64_t limit = FIRST_STEPS + FIRST_STEPS_PER_BYTE * (int64_t)(text.len - from);
    int result = PCRE2_ERROR_MATCHLIMIT;
    for (int tries = 0;
         result == PCRE2_ERROR_MATCHLIMIT && tries < MOST_TRIES && limit <= matcher->steps_left;
         tries++, limit *= GROWTH) {
        matcher->steps_left -= limit;
        pcre2_set_match_limit(context, (uint32_t)limit);
        uint32_t options = tries || text.len > MOST_FOR_JIT ? PCRE2_NO_JIT : 0;
        result = pcre2_match(compiled.code, (PCRE2_SPTR)text.ptr, text.len, from, options, data,
                             context);
        result = result == PCRE2_ERROR_JIT_STACKLIMIT ? PCRE2_ERROR_MATCHLIMIT : result;
    }
    if (result < 0)
        return result == PCRE2_ERROR_NOMATCH ? CT_NO : CT_UNSURE;
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(data);
    if (found)
        *found = ct_str_slice(text, ends[0], ends[1]);
    return CT_YES;
}

ct_answer ct_regexp_find(ct_matcher *matcher, ct_str pattern, ct_str text, size_t from,
                         ct_str *found) {
    if (matcher->steps_left <= 0)
        return CT_UNSURE;
    ct_arena before = *matcher->arena;
    ct_answer answer = find(matcher, pattern, text, from, found);
    ct_arena_rewind(matcher->arena, &before);
    return answer;
}

ct_answer ct_regexp_search(ct_matcher *matcher, ct_str pattern, ct_str text) {
    return ct_regexp_find(matcher, pattern, text, 0, NULL);
}

ct_answer ct_regexp_match(ct_arena *arena, ct_str pattern, ct_str text) {
    int64_t steps = LONE_MATCH_STEPS + GROWTH * (int64_t)(text.len * GROWTH + pattern.len * 2);
    return ct_regexp_search(&(ct_matcher){arena, NULL, steps}, pattern, text);
}
