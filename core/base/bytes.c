#include "base/bytes.h"

#include <stdbool.h>
#include <string.h>

size_t ct_portable_count_lines(const char *at, const char *end) {
    size_t count = 0;
    for (; at < end; at++)
        count += *at == '\n';
    return count;
}

const char *ct_portable_find_separator(const char *at, const char *end) {
    const char *found = at < end ? memmem(at, (size_t)(end - at), "\n---", 4) : NULL;
    return found ? found : end;
}

const char *ct_portable_find_unusual(const char *at, const char *end) {
    while (at < end && ((unsigned char)(*at - ' ') < 0x5f || *at == '\n'))
        at++;
    return at;
}

const char *ct_portable_find_escape(const char *at, const char *end) {
    static const bool escaped[256] = {
        ['"'] = true, ['\\'] = true, ['<'] = true, ['>'] = true, ['&'] = true, [0xe2] = true};
    while (at < end && (unsigned char)*at >= ' ' && !escaped[(unsigned char)*at])
        at++;
    return at;
}

const char *ct_portable_find_either(const char *at, const char *end, char a, char b) {
    while (at < end && *at != a && *at != b)
        at++;
    return at;
}

#ifdef __SSE2__
#include <emmintrin.h>

static __m128i load(const char *at) {
    return _mm_loadu_si128((const __m128i *)(const void *)at);
}

static __m128i is(__m128i bytes, char c) {
    return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c));
}

/* Returns from the calling function at the first lane of `hits` that is set. */
#define RETURN_AT_FIRST(hits)                                                                      \
    do {                                                                                           \
        unsigned mask = (unsigned)_mm_movemask_epi8(hits);                                         \
        if (mask)                                                                                  \
            return at + __builtin_ctz(mask);                                                       \
    } while (0)
#endif

size_t ct_bytes_count_lines(const char *at, const char *end) {
    size_t count = 0;
#ifdef __SSE2__
    while (end - at >= 16) {
        __m128i lanes = _mm_setzero_si128();
        for (int i = 0; i < 255 && end - at >= 16; i++, at += 16)
            lanes = _mm_sub_epi8(lanes, is(load(at), '\n'));
        __m128i sums = _mm_sad_epu8(lanes, _mm_setzero_si128());
        count += (size_t)_mm_extract_epi16(sums, 0) + (size_t)_mm_extract_epi16(sums, 4);
    }
#endif
    return count + ct_portable_count_lines(at, end);
}

const char *ct_bytes_find_separator(const char *at, const char *end) {
#ifdef __SSE2__
    for (; end - at >= 19; at += 16)
        RETURN_AT_FIRST(is(load(at), '\n') & is(load(at + 1), '-') & is(load(at + 2), '-') &
                        is(load(at + 3), '-'));
#endif
    return ct_portable_find_separator(at, end);
}

const char *ct_bytes_find_unusual(const char *at, const char *end) {
#ifdef __SSE2__
    for (; end - at >= 16; at += 16) {
        __m128i bytes = load(at);
        /* Adding one takes DEL below zero, where the bytes of other characters already are. */
        __m128i outside = _mm_cmplt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(1)), _mm_set1_epi8('!'));
        RETURN_AT_FIRST(_mm_andnot_si128(is(bytes, '\n'), outside));
    }
#endif
    return ct_portable_find_unusual(at, end);
}

const char *ct_bytes_find_escape(const char *at, const char *end) {
#ifdef __SSE2__
    for (; end - at >= 16; at += 16) {
        __m128i bytes = load(at);
        RETURN_AT_FIRST(is(bytes & _mm_set1_epi8((char)0xe0), 0) | is(bytes, '"') |
                        is(bytes, '\\') | is(bytes, '<') | is(bytes, '>') | is(bytes, '&') |
                        is(bytes, (char)0xe2));
    }
#endif
    return ct_portable_find_escape(at, end);
}

const char *ct_bytes_find_either(const char *at, const char *end, char a, char b) {
#ifdef __SSE2__
    for (; end - at >= 16; at += 16)
        RETURN_AT_FIRST(is(load(at), a) | is(load(at), b));
#endif
    return ct_portable_find_either(at, end, a, b);
}
