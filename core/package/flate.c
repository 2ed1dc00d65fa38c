/* The format is RFC 1951. What it leaves open is settled as in Go's compress/flate. */
#include "package/flate.h"

#include "base/lanes.h"

#include <stdlib.h>

enum { WINDOW = 32768, MIN_MATCH = 4, MAX_MATCH = 258 };
enum { MAX_TRIES = 4096, MIN_MATCH_REACH = 4096, BLOCK_TOKENS = 16384, HASH_BITS = 17 };
enum { END_OF_BLOCK = 256, SYMBOLS = 286, DISTANCES = 30, HEADER_SYMBOLS = 19, MAX_CODE = 15 };
enum { FRAME_BYTES = 10 + 4 + 8 }; /* the header, the lengths of an empty last block, the trailer */

/* ---- The cost of a block ---- */

typedef struct block {
    uint32_t symbols[SYMBOLS], distances[DISTANCES];
    int64_t extra_bits, text_bytes;
    size_t tokens;
} block;

static int compare_leaves(const void *a, const void *b) {
    return CT_ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* Fills `lengths` with a Huffman code for the counts, and gives the bits of all that they count. */
static int64_t huffman_bits(const uint32_t *counts, size_t size, uint8_t *lengths) {
    enum { SYMBOL_BITS = 9 };
    uint32_t leaves[SYMBOLS];
    size_t used = 0;
    for (uint32_t i = 0; i < size; i++)
        if (counts[i])
            leaves[used++] = counts[i] << SYMBOL_BITS | i;
    ct_sort(leaves, used, sizeof *leaves, compare_leaves);

    /* Joined nodes arise in rising weight, so the lightest is first among them or the leaves. */
    uint32_t weights[2 * SYMBOLS] = {0};
    size_t parents[2 * SYMBOLS] = {0};
    for (size_t i = 0; i < used; i++)
        weights[i] = leaves[i] >> SYMBOL_BITS;
    for (size_t node = used, leaf = 0, joined = used; node + 1 < 2 * used; node++) {
        for (int side = 0; side < 2; side++) {
            bool takes_leaf = leaf < used && (joined == node || weights[leaf] <= weights[joined]);
            size_t child = takes_leaf ? leaf++ : joined++;
            weights[node] += weights[child];
            parents[child] = node;
        }
    }
    int64_t bits = 0;
    memset(lengths, 0, size);
    for (size_t i = 0; i < used; i++) {
        uint8_t depth = used == 1;
        for (size_t node = i; parents[node] && depth < MAX_CODE; node = parents[node])
            depth++;
        lengths[leaves[i] % (1 << SYMBOL_BITS)] = depth;
        bits += (int64_t)weights[i] * depth;
    }
    return bits;
}

/* A dynamic block starts with its code lengths, in runs, under a Huffman code of their own. */
static int64_t header_bits(const uint8_t *lengths, size_t size) {
    enum { REPEAT = 16, FEW_ZEROS, MANY_ZEROS };
    uint32_t counts[HEADER_SYMBOLS] = {0};
    int64_t bits = 5 + 5 + 4 + 3 * (HEADER_SYMBOLS - 2);
    for (size_t at = 0, run = 0; at < size; at += run) {
        uint8_t length = lengths[at];
        size_t longest = length ? 6 : 138;
        for (run = 1; at + run < size && run < longest && lengths[at + run] == length;)
            run++;
        if (run < 3 || (length && (!at || lengths[at - 1] != length))) {
            run = 1;
            counts[length]++;
        } else {
            counts[length ? REPEAT : run > 10 ? MANY_ZEROS : FEW_ZEROS]++;
            bits += length ? 2 : run > 10 ? 7 : 3;
        }
    }
    uint8_t unused[HEADER_SYMBOLS];
    return bits + huffman_bits(counts, HEADER_SYMBOLS, unused);
}

static size_t used_size(const uint32_t *counts, size_t size) {
    while (size > 1 && !counts[size - 1])
        size--;
    return size;
}

static int64_t dynamic_bits(const block *b) {
    uint8_t lengths[SYMBOLS + DISTANCES];
    size_t symbols = used_size(b->symbols, SYMBOLS);
    size_t distances = used_size(b->distances, DISTANCES);
    int64_t bits = huffman_bits(b->symbols, symbols, lengths) +
                   huffman_bits(b->distances, distances, lengths + symbols);
    return bits + header_bits(lengths, symbols + distances) + b->extra_bits;
}

/* Gives the bits of the block, and empties it. The fixed code wins only on a few dozen bytes. */
static int64_t close_block(block *b) {
    b->symbols[END_OF_BLOCK]++;
    int64_t dynamic = 3 + dynamic_bits(b);
    int64_t stored = (b->text_bytes + 5) * 8;
    *b = (block){0};
    return dynamic < stored ? dynamic : stored;
}

/* Lengths and distances fall into ranges, of which every 2^`steps` double in width. */
static size_t range_of(block *b, size_t value, unsigned steps) {
    unsigned extra = 31 - (unsigned)__builtin_clz((unsigned)value | 1U << steps) - steps;
    b->extra_bits += extra;
    return ((size_t)extra << steps) + (value >> extra);
}

typedef struct match {
    size_t length, distance;
} match;

static void add_match(block *b, match m) {
    b->symbols[m.length == MAX_MATCH ? SYMBOLS - 1 : 257 + range_of(b, m.length - 3, 2)]++;
    b->distances[range_of(b, m.distance - 1, 1)]++;
}

/* ---- The search for matches ---- */

/* Chains of the places where four bytes of one hash stand. They are indexed well ahead of the
 * search, in a ring that still holds the window behind it. */
enum { RING = 2 * WINDOW, AHEAD = WINDOW / 2 };

typedef struct finder {
    ct_str text;
    size_t indexed;
    uint32_t newest[1 << HASH_BITS]; /* plus one, and 0 for none; only differences count */
    uint16_t gaps[RING];             /* to the place before in its chain; 0 if beyond the window */
    uint16_t ranks[RING];            /* one more than that of the place before */
} finder;

static uint32_t four_bytes(const char *at) {
    uint32_t word = 0;
    memcpy(&word, at, sizeof word);
    return word;
}

static void index_up_to(finder *f, size_t end) {
    const char *text = f->text.ptr;
    end = end + MIN_MATCH <= f->text.len ? end : f->text.len - MIN_MATCH + 1;
    for (size_t place = f->indexed; place < end; place++) {
        uint32_t *newest = &f->newest[four_bytes(text + place) * 2654435761U >> (32 - HASH_BITS)];
        uint32_t gap = (uint32_t)place + 1 - *newest;
        f->gaps[place % RING] = (uint16_t)(*newest && gap <= WINDOW ? gap : 0);
        f->ranks[place % RING] = (uint16_t)(f->ranks[(place - gap) % RING] + 1);
        *newest = (uint32_t)place + 1;
    }
    f->indexed = end;
}

static size_t common_length(const char *a, const char *b, size_t limit) {
    size_t length = 0;
#ifdef CT_LANES
    for (; length + 16 <= limit; length += 16) {
        uint64_t differ = ct_lanes_mask((ct_lanes)(ct_load16(a + length) != ct_load16(b + length)));
        if (differ)
            return length + (size_t)__builtin_ctzll(differ) / CT_LANE_BITS;
    }
#endif
    while (length < limit && a[length] == b[length])
        length++;
    return length;
}

/* Of so many places from `first` on, the offset of one with no gap at all, or else with about the
 * widest. The ratings fit 15 bits, so that the compiler can use vectors. */
static size_t find_rarest(const finder *f, size_t first, size_t count) {
    const uint16_t *gaps = &f->gaps[first % RING];
    int16_t places = (int16_t)CT_MIN(count, RING - first % RING);
    int16_t widest = 0;
    for (int16_t i = 0; i < places; i++) {
        int16_t rating = (int16_t)((uint16_t)(gaps[i] - 1) >> 1);
        widest = CT_MAX(widest, rating);
    }
    size_t at = 0;
    while ((uint16_t)(gaps[at] - 1) >> 1 != widest)
        at++;
    return at;
}

/* The nearest of the longest matches at `place`, if it is longer than `to_beat`; else length 0.
 *
 * Go follows the chain of the first four bytes, for MAX_TRIES steps, and in indented text that is
 * nearly all spaces. But a longer match repeats every four bytes of what it must beat. So this
 * follows the chain of those that seem rarest, the `anchor`, and counts Go's steps by the ranks. */
static match find_match(finder *f, size_t place, size_t to_beat) {
    match best = {0};
    size_t limit = f->text.len - place < MAX_MATCH ? f->text.len - place : MAX_MATCH;
    if (to_beat >= limit)
        return best;
    if (f->indexed < place + MAX_MATCH)
        index_up_to(f, place + AHEAD);
    const char *here = f->text.ptr + place;
    size_t anchor = 0, widest_gap = 0, weighed = 0; /* offsets from `place`, and a gap */
    for (size_t distance = 0, tried = 0;; tried = distance) {
        if (weighed + MIN_MATCH <= to_beat + 1) {
            size_t rarest =
                weighed + find_rarest(f, place + weighed, to_beat + 2 - MIN_MATCH - weighed);
            size_t gap = f->gaps[(place + rarest) % RING];
            if (!gap)
                return best;
            if (gap > widest_gap) {
                anchor = rarest;
                widest_gap = gap;
                distance = 0;
            }
            weighed = to_beat + 2 - MIN_MATCH;
        }
        while (distance <= tried) {
            size_t gap = f->gaps[(place + anchor - distance) % RING];
            distance += gap;
            if (!gap || distance > WINDOW || distance > place)
                return best;
        }
        const char *there = here - distance;
        if (four_bytes(there + to_beat - 3) != four_bytes(here + to_beat - 3))
            continue;
        size_t length = common_length(here, there, limit);
        if (length <= to_beat || (length == MIN_MATCH && distance > MIN_MATCH_REACH))
            continue;
        if ((uint16_t)(f->ranks[place % RING] - f->ranks[(place - distance) % RING]) > MAX_TRIES)
            return best;
        best = (match){length, distance};
        if ((to_beat = length) == limit)
            return best;
    }
}

int64_t ct_flate_gzip_bytes_from(ct_str text, size_t shared, ct_flate_mark *mark) {
    finder *f = ct_heap_zeroed(1, sizeof *f);
    f->text = text;
    f->indexed = mark->place - CT_MIN(mark->place, WINDOW);
    block b = {0};
    int64_t bits = mark->bits;
    match next = {0}; /* if it was not 0 at the mark, a search there finds it again */
    for (size_t place = mark->place; place < text.len;) {
        match here = next.length ? next : find_match(f, place, MIN_MATCH - 1);
        /* A match gives way to a longer one that starts a byte later. */
        next = here.length ? find_match(f, place + 1, here.length) : here;
        size_t taken = here.length && !next.length ? here.length : 1;
        if (taken > 1)
            add_match(&b, here);
        else
            b.symbols[(unsigned char)text.ptr[place]]++;
        place += taken;
        b.text_bytes += (int64_t)taken;
        if (++b.tokens < BLOCK_TOKENS && place < text.len)
            continue;
        bits += close_block(&b);
        if (place + MAX_MATCH < shared) /* which is as far as any search has looked */
            *mark = (ct_flate_mark){place, bits};
    }
    bits += 3; /* of the empty last block */
    free(f);
    return FRAME_BYTES + (bits + 7) / 8;
}
