#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { FIRST_BLOCK = 512, LARGEST_BLOCK = 256 * 1024, SPARE_BLOCKS = 24 };

typedef struct ct_block {
    struct ct_block *next;
    size_t size;
} ct_block;

void ct_out_of_memory(void) {
    fputs("crdtrim: out of memory\n", stderr);
    _exit(2);
}

void *ct_heap_resize(void *block, size_t size) {
    block = realloc(block, size ? size : 1);
    if (!block)
        ct_out_of_memory();
    return block;
}

void *ct_heap_zeroed(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block)
        ct_out_of_memory();
    return block;
}

void *ct_arena_refill(ct_arena *arena, size_t size) {
    size_t usual = arena->next_size ? arena->next_size : FIRST_BLOCK;
    ct_block *block = arena->spare;
    if (block && size <= block->size) {
        arena->spare = block->next;
    } else {
        size_t room = size > usual ? size : usual;
        block = ct_heap_resize(NULL, sizeof *block + room);
        block->size = room;
        ASAN_POISON_MEMORY_REGION(block + 1, room);
        arena->next_size = usual < LARGEST_BLOCK ? usual * 2 : usual;
    }
    block->next = arena->used;
    arena->used = block;
    char *start = (char *)(block + 1);
    if (block->size - size > arena->left) {
        arena->at = start + size;
        arena->left = block->size - size;
    }
    return start;
}

char *ct_arena_copy(ct_arena *arena, ct_str text) {
    char *copy = ct_arena_take(arena, text.len + 1);
    if (text.len)
        memcpy(copy, text.ptr, text.len);
    copy[text.len] = '\0';
    return copy;
}

char *ct_arena_vprintf(ct_arena *arena, const char *format, va_list args) {
    char usual[512];
    va_list again;
    va_copy(again, args);
    int len = vsnprintf(usual, sizeof usual, format, args);
    if (len < 0)
        ct_out_of_memory();
    char *text = ct_arena_take(arena, (size_t)len + 1);
    if ((size_t)len < sizeof usual)
        memcpy(text, usual, (size_t)len + 1);
    else
        vsnprintf(text, (size_t)len + 1, format, again);
    va_end(again);
    return text;
}

char *ct_arena_printf(ct_arena *arena, const char *format, ...) {
    CT_FORMAT_TEXT(arena, format);
    return text;
}

static void keep_spare(ct_arena *arena, ct_block *block) {
    ASAN_POISON_MEMORY_REGION(block + 1, block->size);
    block->next = arena->spare;
    arena->spare = block;
}

static void release(ct_arena *arena, size_t room) {
    ct_block *lists[] = {arena->used, arena->spare};
    *arena = (ct_arena){.next_size = room ? LARGEST_BLOCK : 0};
    for (size_t i = 0; i < CT_LENGTH(lists); i++) {
        for (ct_block *block = lists[i], *next = NULL; block; block = next) {
            next = block->next;
            if (room && block->size == LARGEST_BLOCK) {
                room--;
                keep_spare(arena, block);
            } else {
                free(block);
            }
        }
    }
}

void ct_arena_rewind(ct_arena *arena, const ct_arena *earlier) {
    while (arena->used != earlier->used) {
        ct_block *block = arena->used;
        arena->used = block->next;
        if (block->size == LARGEST_BLOCK)
            keep_spare(arena, block);
        else
            free(block);
    }
    arena->at = earlier->at;
    arena->left = earlier->left;
    ASAN_POISON_MEMORY_REGION(arena->at, arena->left);
}

size_t ct_arena_trim(ct_arena *arena) {
    release(&(ct_arena){.spare = arena->spare}, 0);
    arena->spare = NULL;
    size_t bytes = 0;
    for (const ct_block *block = arena->used; block; block = block->next)
        bytes += block->size;
    return bytes;
}

void ct_arena_reset(ct_arena *arena) {
    release(arena, SPARE_BLOCKS);
}

void ct_arena_free(ct_arena *arena) {
    release(arena, 0);
}

void ct_arena_adopt(ct_arena *to, ct_arena *from) {
    while (from->used) {
        ct_block *block = from->used;
        from->used = block->next;
        block->next = to->used;
        to->used = block;
    }
    ct_arena_free(from);
}

void *ct_vec_grow(ct_arena *arena, void *items, size_t *cap, size_t item_size) {
    size_t old = *cap;
    *cap = old ? old * 2 : 2;
    size_t bytes = old * item_size;
    /* The last block that was given out grows where it is. */
    if (old && (char *)items + bytes == arena->at && bytes < arena->left && !CT_ARENA_GAP) {
        ct_arena_take(arena, bytes);
        return items;
    }
    void *grown = ct_arena_take(arena, *cap * item_size);
    return old ? memcpy(grown, items, old * item_size) : grown;
}

typedef int comparison(const void *, const void *);

/* `spare` has room for half of the items. */
static void merge_sort(char *items, size_t count, size_t size, comparison *compare, char *spare) {
    if (count < 2)
        return;
    char *right = items + count / 2 * size;
    const char *end = items + count * size;
    merge_sort(items, count / 2, size, compare, spare);
    merge_sort(right, count - count / 2, size, compare, spare);
    if (compare(right - size, right) <= 0)
        return;
    const char *left = memcpy(spare, items, count / 2 * size);
    for (; items < right; items += size) {
        bool takes_right = right < end && compare(left, right) > 0;
        memcpy(items, takes_right ? right : left, size);
        if (takes_right)
            right += size;
        else
            left += size;
    }
}

/* qsort() leaves equal items in an order that differs between C libraries. */
void ct_sort(void *items, size_t count, size_t size, comparison *compare) {
    if (count < 2)
        return;
    char *spare = ct_heap_resize(NULL, count / 2 * size);
    merge_sort(items, count, size, compare, spare);
    free(spare);
}
