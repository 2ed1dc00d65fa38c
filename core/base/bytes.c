#include "base/bytes.h"

#include "base/os.h"

#include <stdbool.h>
#include <string.h>

size_t ct_portable_count_lines(const char *at, const char *end) {
    size_t count = 0;
    for (; at < end; at++)
        count += *at == '\n';
    return count;
}

const char *ct_portable_find_separator(const char *at, const char *end) {
    const char *found = at < end ? ct_memmem(at, (size_t)(end - at), "\n---", 4) : NULL;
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

const char *ct_portable_skip_spaces(const char *at, const char *end) {
    while (at < end && *at == ' ')
        at++;
    return at;
}

size_t ct_bytes_count_lines(const char *at, const char *end) {
    size_t count = 0;
#ifdef __SSE2__
    while (end - at >= 16) {
        __m128i lanes = _mm_setzero_si128();
        for (int i = 0; i < 255 && end - at >= 16; i++, at += 16)
            lanes = _mm_sub_epi8(lanes, ct_lanes_of(ct_load16(at), '\n'));
        __m128i sums = _mm_sad_epu8(lanes, _mm_setzero_si128());
        count += (size_t)_mm_extract_epi16(sums, 0) + (size_t)_mm_extract_epi16(sums, 4);
    }
#endif
    return count + ct_portable_count_lines(at, end);
}

const char *ct_bytes_find_separator(const char *at, const char *end) {
#ifdef __SSE2__
    /* In indented text hardly any line starts with a dash, so that is all the loop looks for. */
    for (; end - at >= 64 + 3; at += 64) {
        __m128i dashes = _mm_setzero_si128();
        for (int i = 0; i < 64; i += 16)
            dashes |=
                ct_lanes_of(ct_load16(at + i), '\n') & ct_lanes_of(ct_load16(at + i + 1), '-');
        const char *found =
            _mm_movemask_epi8(dashes) ? ct_portable_find_separator(at, at + 64 + 3) : NULL;
        if (found && found < at + 64)
            return found;
    }
#endif
    return ct_portable_find_separator(at, end);
}

#ifdef __SSE2__
static __m128i usual_lanes(const char *at) {
    __m128i bytes = ct_load16(at);
    /* Adding one takes DEL below zero, where the bytes of other characters already are. */
    __m128i printable = _mm_cmpgt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(1)), _mm_set1_epi8(' '));
    return printable | ct_lanes_of(bytes, '\n');
}
#endif

const char *ct_bytes_find_unusual(const char *at, const char *end) {
#ifdef __SSE2__
    /* Most documents have none at all, so long stretches are ruled out first. */
    while (end - at >= 64 &&
           _mm_movemask_epi8(usual_lanes(at) & usual_lanes(at + 16) & usual_lanes(at + 32) &
                             usual_lanes(at + 48)) == 0xffff)
        at += 64;
    for (; end - at >= 16; at += 16)
        CT_RETURN_AT_FIRST(~usual_lanes(at));
#endif
    return ct_portable_find_unusual(at, end);
}

const char *ct_bytes_find_escape(const char *at, const char *end) {
#ifdef __SSE2__
    /* The last step overlaps the one before it, in which nothing was found. */
    for (const char *last = end - at >= 16 ? end - 16 : NULL; last;
         at = last - at > 16 ? at + 16 : last) {
        __m128i bytes = ct_load16(at);
        CT_RETURN_AT_FIRST(ct_lanes_of(bytes & _mm_set1_epi8((char)0xe0), 0) |
                           ct_lanes_of(bytes, '"') | ct_lanes_of(bytes, '\\') |
                           ct_lanes_of(bytes | _mm_set1_epi8('<' ^ '>'), '>') |
                           ct_lanes_of(bytes, '&') | ct_lanes_of(bytes, (char)0xe2));
        if (at == last)
            return end;
    }
#endif
    return ct_portable_find_escape(at, end);
}
