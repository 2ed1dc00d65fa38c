#include "cel/cache.h"

#include "base/table.h"
#include "cel/parser.h"

#include <pthread.h>
#include <stdlib.h>

/* A parsed expression takes 10 to 50 times the room of its text. */
enum { MOST_TEXT_BYTES = 256 * 1024 };

struct ct_cel_cache {
    pthread_mutex_t lock;
    ct_arena arena;
    ct_table programs;
    size_t text_bytes;
};

ct_cel_cache *ct_cel_cache_new(void) {
    ct_cel_cache *cache = ct_heap_zeroed(1, sizeof *cache);
    pthread_mutex_init(&cache->lock, NULL);
    return cache;
}

void ct_cel_cache_free(ct_cel_cache *cache) {
    pthread_mutex_destroy(&cache->lock);
    ct_arena_free(&cache->arena);
    free(cache);
}

const ct_cel_program *ct_cel_cache_parse(ct_cel_cache *cache, ct_arena *arena, ct_str source) {
    if (!cache)
        return ct_cel_parse(arena, source);
    pthread_mutex_lock(&cache->lock);
    const ct_cel_program *program = ct_table_get(&cache->programs, source);
    if (!program && cache->text_bytes + source.len <= MOST_TEXT_BYTES) {
        ct_str copy = {ct_arena_copy(&cache->arena, source), source.len};
        program = ct_cel_parse(&cache->arena, copy);
        *ct_table_put(&cache->programs, &cache->arena, copy) = (void *)program;
        cache->text_bytes += source.len;
    }
    pthread_mutex_unlock(&cache->lock);
    return program ? program : ct_cel_parse(arena, source);
}
