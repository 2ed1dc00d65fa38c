#include "base/bytes.h"

size_t ct_portable_count_lines(const char *at, const char *end) {
    size_t count = 0;
    for (; at < end; at++)
        count += *at == '\n';
    return count;
}

const char *ct_portable_find_word(const char *at, const char *end, const char *word, size_t len) {
    for (; at < end && (size_t)(end - at) >= len; at++)
        if (*at == *word && at[len - 1] == word[len - 1] && memcmp(at, word, len) == 0)
            return at;
    return end;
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
#ifdef CT_LANES
    while (end - at >= 64) {
        ct_lanes lanes = {0};
        for (int i = 0; i < 63 && end - at >= 64; i++, at += 64)
            lanes -= ct_lanes_of(ct_load16(at), '\n') + ct_lanes_of(ct_load16(at + 16), '\n') +
                     ct_lanes_of(ct_load16(at + 32), '\n') + ct_lanes_of(ct_load16(at + 48), '\n');
        count += ct_lanes_sum(lanes);
    }
#endif
    return count + ct_portable_count_lines(at, end);
}

#ifdef CT_LANES
/* The places at which the word's first, middle and last byte stand. */
static inline ct_lanes lanes_like(const char *at, const char *word, size_t len) {
    return ct_lanes_of(ct_load16(at), *word) & ct_lanes_of(ct_load16(at + len / 2), word[len / 2]) &
           ct_lanes_of(ct_load16(at + len - 1), word[len - 1]);
}
#endif

const char *ct_bytes_find_word(const char *at, const char *end, const char *word, size_t len) {
#ifdef CT_LANES
    for (; at < end && (size_t)(end - at) >= 64 + 15 + len; at += 64) {
        ct_lanes alike = lanes_like(at, word, len) | lanes_like(at + 16, word, len) |
                         lanes_like(at + 32, word, len) | lanes_like(at + 48, word, len);
        const char *stop = at + 63 + len;
        const char *found = ct_lanes_mask(alike) ? ct_bytes_find_word(at, stop, word, len) : stop;
        if (found < stop)
            return found;
    }
    /* The last step overlaps the one before it, in which nothing was found. */
    for (const char *last = at < end && (size_t)(end - at) >= 15 + len ? end - 15 - len : NULL;
         last; at = last - at > 16 ? at + 16 : last) {
        ct_lanes alike = lanes_like(at, word, len);
        const char *found =
            ct_lanes_mask(alike) ? ct_portable_find_word(at, at + 15 + len, word, len) : NULL;
        if (found && found < at + 16)
            return found;
        if (at == last)
            return end;
    }
#endif
    return ct_portable_find_word(at, end, word, len);
}

const char *ct_bytes_find_letters(const char *at, const char *end, const char *word) {
    char first = (char)(word[0] | 0x20);
    char second = (char)(word[1] | 0x20);
#ifdef CT_LANES
    for (; end - at >= 16; at += 16)
        CT_RETURN_AT_FIRST(ct_lanes_of(ct_load16(at) | 0x20, first) &
                           ct_lanes_of(ct_load16(at + 1) | 0x20, second));
#endif
    while (at < end && ((at[0] | 0x20) != first || (at[1] | 0x20) != second))
        at++;
    return at;
}

const char *ct_bytes_find_separator(const char *at, const char *end) {
#ifdef CT_LANES
    /* Of three dashes, two always fill a lane of 16 bits, and that is all the loop looks for. */
    typedef uint16_t pairs __attribute__((vector_size(16)));
    for (const char *block = at; end - block >= 64 + 2; block += 64) {
        pairs dashes = {0};
        for (int i = 0; i < 64; i += 16)
            dashes |= (pairs)((pairs)ct_load16(block + i) == '-' * 0x101);
        const char *found = ct_lanes_mask((ct_lanes)dashes)
                                ? ct_bytes_find_word(at, block + 64 + 2, "\n---", 4)
                                : NULL;
        if (found && found < block + 64 + 2)
            return found;
        at = block + 64 - 2;
    }
#endif
    return ct_bytes_find_word(at, end, "\n---", 4);
}

#ifdef CT_LANES
static ct_lanes usual_lanes(const char *at) {
    ct_lanes bytes = ct_load16(at);
    /* Adding one takes DEL below zero, where the bytes of other characters already are. */
    ct_lanes printable = (ct_lanes)((ct_signed_lanes)(bytes + 1) > ' ');
    return printable | ct_lanes_of(bytes, '\n');
}
#endif

const char *ct_bytes_find_unusual(const char *at, const char *end) {
#ifdef CT_LANES
    /* Most documents have none at all, so long stretches are ruled out first. */
    while (end - at >= 64 && ct_lanes_all(usual_lanes(at) & usual_lanes(at + 16) &
                                          usual_lanes(at + 32) & usual_lanes(at + 48)))
        at += 64;
    for (; end - at >= 16; at += 16)
        CT_RETURN_AT_FIRST(~usual_lanes(at));
#endif
    return ct_portable_find_unusual(at, end);
}

const char *ct_bytes_find_escape(const char *at, const char *end) {
#ifdef CT_LANES
    /* The last step overlaps the one before it, in which nothing was found. */
    for (const char *last = end - at >= 16 ? end - 16 : NULL; last;
         at = last - at > 16 ? at + 16 : last) {
        ct_lanes bytes = ct_load16(at);
        CT_RETURN_AT_FIRST(ct_lanes_of(bytes & 0xe0, 0) | ct_lanes_escaped_in_json(bytes) |
                           ct_lanes_of(bytes, (char)0xe2));
        if (at == last)
            return end;
    }
#endif
    return ct_portable_find_escape(at, end);
}
