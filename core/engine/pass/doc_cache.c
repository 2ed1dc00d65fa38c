#include "engine/pass/doc_cache.h"

#include "crd/signs.h"
#include "files/file.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

/* A ranked CRD takes about ten times the room of its text, and a tiny one far more. */
enum { MOST_TEXT_BYTES = 16 << 20, MOST_BYTES = 128 << 20 };

typedef struct ct_cached_doc {
    ct_doc doc; /* as it was read; without a tree if it is not kept */
    bool was_read;
    ct_arena arena; /* of its text and its tree */
    ct_arena held;  /* a copy of that from when it had only what lasts */
    size_t bytes;   /* of that arena, after the last visit */
    ct_arena keep;
    ct_table remembered;
} ct_cached_doc;

struct ct_doc_cache {
    ct_table files; /* those that are admitted */
    int64_t text_bytes;
    ct_cel_cache *cel_cache;
    atomic_size_t bytes;  /* of all documents; past the most, no other is added */
    pthread_mutex_t lock; /* for the rest */
    ct_arena arena;
    ct_table docs;
};

ct_doc_cache *ct_doc_cache_new(void) {
    ct_doc_cache *cache = ct_heap_zeroed(1, sizeof *cache);
    cache->cel_cache = ct_cel_cache_new();
    pthread_mutex_init(&cache->lock, NULL);
    return cache;
}

/* It is the same for the copies of an input, and empty for a pipe. */
static ct_str key_of(const ct_input *input) {
    return input->text ? CT_BYTES(input->text) : ct_str_of(ct_or_empty(input->real));
}

static bool is_new(const ct_doc_cache *cache, const ct_input *input) {
    return !input->verbatim && key_of(input).len && !ct_table_get(&cache->files, key_of(input));
}

void ct_doc_cache_admit(ct_doc_cache *cache, const ct_inputs *inputs) {
    if (!cache)
        return;
    int64_t bytes = cache->text_bytes;
    for (size_t i = 0; i < inputs->files.len; i++) {
        const ct_input *input = &inputs->files.at[i];
        if (is_new(cache, input))
            bytes += input->text ? (int64_t)input->text->len : ct_file_size(input->real);
        if (bytes > MOST_TEXT_BYTES)
            return;
    }
    cache->text_bytes = bytes;
    for (size_t i = 0; i < inputs->files.len; i++)
        if (is_new(cache, &inputs->files.at[i]))
            ct_table_entry(&cache->files, &cache->arena, key_of(&inputs->files.at[i]), 1);
}

void ct_doc_cache_free(ct_doc_cache *cache, ct_arena *results) {
    for (size_t i = 0; i < cache->docs.entries.len; i++) {
        ct_cached_doc *cached = cache->docs.entries.at[i];
        ct_arena_adopt(results, &cached->keep);
        ct_arena_free(&cached->arena);
    }
    ct_cel_cache_free(cache->cel_cache);
    pthread_mutex_destroy(&cache->lock);
    ct_arena_free(&cache->arena);
    free(cache);
}

static ct_cached_doc *entry_for(ct_doc_cache *cache, const ct_doc *doc) {
    const void *file = cache ? ct_table_get(&cache->files, key_of(doc->input)) : NULL;
    if (!file || !ct_crd_shows_in(doc->chunk->text))
        return NULL;
    uintptr_t key[] = {(uintptr_t)file, doc->chunk->offset, doc->chunk->text.len,
                       doc->chunk->seams[0].line, doc->chunk->seams[0].column};
    pthread_mutex_lock(&cache->lock);
    ct_cached_doc *cached = cache->bytes > MOST_BYTES ? ct_table_get(&cache->docs, CT_BYTES(key))
                                                      : CT_ENTRY(&cache->docs, &cache->arena,
                                                                 CT_BYTES(key), ct_cached_doc);
    pthread_mutex_unlock(&cache->lock);
    return cached;
}

static void fill(ct_cached_doc *cached, const ct_doc *doc, ct_doc_reader *read) {
    cached->was_read = true;
    cached->doc = *doc;
    cached->doc.cel_cache = doc->pass->cache->cel_cache;
    cached->doc.linter.scratch = &cached->arena;
    cached->doc.linter.keep = &cached->keep;
    cached->doc.results = CT_NEW(&cached->arena, ct_doc_results);
    if (!read(&cached->doc, ct_str_copy(&cached->arena, doc->chunk->text))) {
        cached->doc.tree = NULL;
        ct_arena_free(&cached->arena);
    }
    cached->held = cached->arena;
}

bool ct_doc_cache_lend(ct_doc *doc, ct_doc_reader *read) {
    ct_cached_doc *cached = entry_for(doc->pass->cache, doc);
    if (cached && !cached->was_read)
        fill(cached, doc, read);
    /* The file may have been replaced since. */
    if (!cached || !cached->doc.tree || !ct_str_equal(cached->doc.tree->source, doc->chunk->text))
        return false;
    doc->cached = cached;
    doc->tree = cached->doc.tree;
    doc->view = cached->doc.view;
    doc->objects = cached->doc.objects;
    doc->linter.scratch = &cached->arena;
    for (size_t i = 0; i < cached->doc.crds.len; i++) {
        ct_doc_crd one = cached->doc.crds.at[i];
        one.result = CT_COPY(doc->linter.keep, *one.result);
        one.result->crd.cost = &one.result->cost;
        CT_PUSH(doc->linter.keep, doc->results->crds, one.result);
        CT_PUSH(&cached->arena, doc->crds, one);
    }
    return true;
}

void ct_doc_cache_take_back(const ct_doc *doc) {
    ct_cached_doc *cached = doc->cached;
    if (!cached)
        return;
    ct_arena_rewind(&cached->arena, &cached->held);
    size_t bytes = ct_arena_trim(&cached->arena);
    doc->pass->cache->bytes += bytes - cached->bytes;
    cached->bytes = bytes;
}

void ct_doc_remember(const ct_doc *doc, ct_str key, void *value) {
    ct_cached_doc *cached = doc->cached;
    *ct_table_put(&cached->remembered, &cached->arena, ct_str_copy(&cached->arena, key)) = value;
    cached->held = cached->arena;
}

const void *ct_doc_recall(const ct_doc *doc, ct_str key) {
    return ct_table_get(&doc->cached->remembered, key);
}
