/* Memory. Running out of it ends the program here, so no caller checks for NULL.
 * An arena belongs to one thread at a time; a zeroed one is ready for use. */
#ifndef CT_BASE_ARENA_H
#define CT_BASE_ARENA_H

#include <crdtrim/plugin.h>
#include <stdarg.h>

/* Under AddressSanitizer, what an arena has not handed out may not be touched. */
#if defined(__SANITIZE_ADDRESS__)
#define CT_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define CT_SANITIZED
#endif
#endif
#ifdef CT_SANITIZED
#include <sanitizer/asan_interface.h>
enum { CT_ARENA_GAP = 8 };
#else
#define ASAN_POISON_MEMORY_REGION(block, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(block, size) ((void)0)
enum { CT_ARENA_GAP = 0 };
#endif

#define CT_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

_Noreturn void ct_out_of_memory(void);
void *ct_heap_resize(void *block, size_t size);
void *ct_heap_zeroed(size_t count, size_t size);

typedef struct ct_arena {
    char *at;
    size_t left;
    struct ct_block *used, *spare;
    size_t next_size;
} ct_arena;

void *ct_arena_refill(ct_arena *arena, size_t size);

/* Not zeroed. */
static inline void *ct_arena_take(ct_arena *arena, size_t size) {
    size_t room = (size + CT_ARENA_GAP + 7) & ~(size_t)7;
    void *block = arena->at;
    if (room >= arena->left) {
        block = ct_arena_refill(arena, room);
    } else {
        arena->at += room;
        arena->left -= room;
    }
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return block;
}

static inline void *ct_arena_zeroed(ct_arena *arena, size_t size) {
    return memset(ct_arena_take(arena, size), 0, size);
}

#define CT_NEW(arena, type) ((type *)ct_arena_zeroed(arena, sizeof(type)))
#define CT_NEW_ARRAY(arena, type, count) ((type *)ct_arena_zeroed(arena, sizeof(type) * (count)))

/* A value in the arena. */
#define CT_COPY(arena, ...)                                                                        \
    memcpy(ct_arena_take(arena, sizeof(__VA_ARGS__)), &(__VA_ARGS__), sizeof(__VA_ARGS__))

/* Copies end in a NUL. */
char *ct_arena_copy(ct_arena *arena, ct_str text);
static inline char *ct_arena_strdup(ct_arena *arena, const char *text) {
    return text ? ct_arena_copy(arena, ct_str_of(text)) : NULL;
}
static inline ct_str ct_str_copy(ct_arena *arena, ct_str text) {
    return (ct_str){ct_arena_copy(arena, text), text.len};
}
#define ct_str_printf(...) ct_str_of(ct_arena_printf(__VA_ARGS__))
char *ct_arena_printf(ct_arena *arena, const char *format, ...) CT_PRINTF(2, 3);
char *ct_arena_vprintf(ct_arena *arena, const char *format, va_list args) CT_PRINTF(2, 0);

/* Declares `text`, with the calling function's arguments after `format` formatted into it. */
#define CT_FORMAT_TEXT(arena, format)                                                              \
    va_list args;                                                                                  \
    va_start(args, format);                                                                        \
    char *text = ct_arena_vprintf(arena, format, args);                                            \
    va_end(args)

/* Takes back all that was given out since `earlier` was copied from the arena. */
void ct_arena_rewind(ct_arena *arena, const ct_arena *earlier);
/* Frees the blocks that a rewind has left for the next use, and gives the bytes of the others. */
size_t ct_arena_trim(ct_arena *arena);
/* Forgets everything, and keeps a few MiB warm for the next use. */
void ct_arena_reset(ct_arena *arena);
/* Moves all that `from` holds into `to`. */
void ct_arena_adopt(ct_arena *to, ct_arena *from);
void ct_arena_free(ct_arena *arena);

/* A growing array in an arena. */
#define CT_VEC(type)                                                                               \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t len, cap;                                                                           \
    }

void *ct_vec_grow(ct_arena *arena, void *items, size_t *cap, size_t item_size);

#define CT_PUSH(arena, vec, ...)                                                                   \
    do {                                                                                           \
        if ((vec).len == (vec).cap)                                                                \
            (vec).at = ct_vec_grow(arena, (vec).at, &(vec).cap, sizeof(*(vec).at));                \
        (vec).at[(vec).len++] = (__VA_ARGS__);                                                     \
    } while (0)

#define CT_APPEND(arena, vec, more)                                                                \
    do {                                                                                           \
        for (size_t appended = 0; appended < (more).len; appended++)                               \
            CT_PUSH(arena, vec, (more).at[appended]);                                              \
    } while (0)

/* Keeps the items for which the condition holds, in their order. It names an item's place `index`.
 */
#define CT_FILTER(vec, index, ...)                                                                 \
    do {                                                                                           \
        size_t filtered = 0;                                                                       \
        for (size_t index = 0; (index) < (vec).len; (index)++)                                     \
            if (__VA_ARGS__)                                                                       \
                (vec).at[filtered++] = (vec).at[index];                                            \
        (vec).len = filtered;                                                                      \
    } while (0)

/* Declares `index`: the first below `count` at which the condition fails, or else `count`. The
 * condition is about the item at `index`, and holds for no item after one for which it fails. */
#define CT_BISECT(index, count, ...)                                                               \
    size_t index = 0;                                                                              \
    for (size_t low = 0, high = (count); ((index) = low + (high - low) / 2) < high;)               \
    (__VA_ARGS__) ? (low = (index) + 1) : (high = (index))

/* Stable: equal items keep their order. */
void ct_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
#define CT_SORT(vec, compare) ct_sort((vec).at, (vec).len, sizeof(*(vec).at), compare)
static inline int64_t ct_larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

#define CT_MAX(a, b) ((a) > (b) ? (a) : (b))
#define CT_MIN(a, b) ((a) < (b) ? (a) : (b))
/* For comparison functions: -1, 0 or 1. */
#define CT_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* In this order, the lesser of two answers is "both" and the greater is "either". */
typedef enum ct_answer { CT_NO, CT_UNSURE, CT_YES } ct_answer;

typedef CT_VEC(const char *) ct_strvec;

#endif
