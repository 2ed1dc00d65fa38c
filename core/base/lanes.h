/* Sixteen bytes at a time, by SSE2 on amd64 and NEON on arm64; CT_LANES is defined if either is
 * there. The compiler's vector operators do the arithmetic, and a comparison gives "hits": lanes
 * with all bits set or none. Only what turns lanes into a number differs between processors. */
#ifndef CT_BASE_LANES_H
#define CT_BASE_LANES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef uint8_t ct_lanes __attribute__((vector_size(16)));
typedef int8_t ct_signed_lanes __attribute__((vector_size(16)));

static inline ct_lanes ct_load16(const char *at) {
    ct_lanes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

static inline ct_lanes ct_lanes_of(ct_lanes bytes, char c) {
    return (ct_lanes)(bytes == (uint8_t)c);
}

/* Adding moves the range to the lowest signed bytes, so that one comparison tells. */
static inline ct_lanes ct_lanes_outside(ct_lanes bytes, char low, char high) {
    return (ct_lanes)((ct_signed_lanes)(bytes + (uint8_t)(128 - low)) >
                      (int8_t)(-128 + (high - low)));
}

/* The printable bytes that Go's JSON escapes. */
static inline ct_lanes ct_lanes_escaped_in_json(ct_lanes bytes) {
    return ct_lanes_of(bytes | ('"' ^ '&'), '&') | ct_lanes_of(bytes | ('<' ^ '>'), '>') |
           ct_lanes_of(bytes, '\\');
}

#if defined(__SSE2__)
#define CT_LANES
#include <emmintrin.h>

/* A mask has this many bits for each lane, and the first lane's are the lowest. */
enum { CT_LANE_BITS = 1 };
typedef uint32_t ct_lane_mask;

static inline ct_lane_mask ct_lanes_mask(ct_lanes hits) {
    return (ct_lane_mask)_mm_movemask_epi8((__m128i)hits);
}

static inline bool ct_lanes_all(ct_lanes hits) {
    return ct_lanes_mask(hits) == 0xffff;
}

static inline size_t ct_lanes_sum(ct_lanes counts) {
    __m128i halves = _mm_sad_epu8((__m128i)counts, _mm_setzero_si128());
    return (size_t)_mm_extract_epi16(halves, 0) + (size_t)_mm_extract_epi16(halves, 4);
}

#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#define CT_LANES
#include <arm_neon.h>

enum { CT_LANE_BITS = 4 };
typedef uint64_t ct_lane_mask;

/* NEON cannot gather a bit from each lane, but a narrowing shift keeps half of each. */
static inline ct_lane_mask ct_lanes_mask(ct_lanes hits) {
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16((uint16x8_t)hits, 4)), 0);
}

static inline bool ct_lanes_all(ct_lanes hits) {
    return ct_lanes_mask(hits) == UINT64_MAX;
}

static inline size_t ct_lanes_sum(ct_lanes counts) {
    return vaddlvq_u8((uint8x16_t)counts);
}
#endif

/* Returns from the calling function at the first lane of `hits` that is set, counted from `at`. */
#define CT_RETURN_AT_FIRST(hits)                                                                   \
    do {                                                                                           \
        ct_lane_mask mask = ct_lanes_mask(hits);                                                   \
        if (mask)                                                                                  \
            return at + (unsigned)(sizeof mask > sizeof(int) ? __builtin_ctzll(mask)               \
                                                             : __builtin_ctz((unsigned)mask)) /    \
                            CT_LANE_BITS;                                                          \
    } while (0)

#endif
