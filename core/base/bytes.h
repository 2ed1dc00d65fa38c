/* The searches that touch every byte of the input. Each takes 16 bytes at a time where the
 * processor can, and finishes with its portable twin, which the tests hold it to. A search that
 * finds nothing gives `end`. */
#ifndef CT_BASE_BYTES_H
#define CT_BASE_BYTES_H

#include "base/lanes.h"

size_t ct_bytes_count_lines(const char *at, const char *end);
/* The line feed before a line that starts with "---". */
const char *ct_bytes_find_separator(const char *at, const char *end);
/* A word of one byte or more. It takes a time of both lengths multiplied at worst, so the word must
 * be short. */
const char *ct_bytes_find_word(const char *at, const char *end, const char *word, size_t len);
/* Where the first two bytes of the word may stand in any case. It also reads the byte at `end`. */
const char *ct_bytes_find_letters(const char *at, const char *end, const char *word);
/* A byte that is neither printable ASCII nor a line feed. */
const char *ct_bytes_find_unusual(const char *at, const char *end);
/* A byte that Go's JSON encoder escapes, or that may start a character which it escapes. */
const char *ct_bytes_find_escape(const char *at, const char *end);

size_t ct_portable_count_lines(const char *at, const char *end);
const char *ct_portable_find_word(const char *at, const char *end, const char *word, size_t len);
const char *ct_portable_find_unusual(const char *at, const char *end);
const char *ct_portable_find_escape(const char *at, const char *end);
const char *ct_portable_find_either(const char *at, const char *end, char a, char b);
const char *ct_portable_skip_spaces(const char *at, const char *end);

/* These two run for every line, and are inline for that. */
static inline const char *ct_bytes_find_either(const char *at, const char *end, char a, char b) {
#ifdef CT_LANES
    for (; end - at >= 16; at += 16)
        CT_RETURN_AT_FIRST(ct_lanes_of(ct_load16(at), a) | ct_lanes_of(ct_load16(at), b));
#endif
    return at < end ? ct_portable_find_either(at, end, a, b) : at;
}

static inline const char *ct_bytes_skip_spaces(const char *at, const char *end) {
#ifdef CT_LANES
    for (; end - at >= 16; at += 16)
        CT_RETURN_AT_FIRST(~ct_lanes_of(ct_load16(at), ' '));
#endif
    return ct_portable_skip_spaces(at, end);
}

/* Where the spaces before `at` begin. */
static inline const char *ct_bytes_skip_spaces_back(const char *start, const char *at) {
#ifdef CT_LANES
    for (; at - start >= 16; at -= 16) {
        uint64_t mask = ct_lanes_mask(~ct_lanes_of(ct_load16(at - 16), ' '));
        if (mask)
            return at - 15 + (63 - __builtin_clzll(mask)) / CT_LANE_BITS;
    }
#endif
    while (at > start && at[-1] == ' ')
        at--;
    return at;
}

#endif
