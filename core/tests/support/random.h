/* Seeded choices, the same on every machine. */
#ifndef CT_TESTS_RANDOM_H
#define CT_TESTS_RANDOM_H

#include "base/str.h"

typedef struct ct_random {
    uint64_t seed;
} ct_random;

/* SplitMix64. */
static inline size_t ct_random_below(ct_random *random, size_t bound) {
    uint64_t x = random->seed += 0x9e3779b97f4a7c15U;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return (size_t)((x ^ (x >> 31)) % bound);
}

static inline bool ct_random_one_in(ct_random *random, size_t odds) {
    return ct_random_below(random, odds) == 0;
}

#define CT_PICK(random, array) ((array)[ct_random_below(random, CT_LENGTH(array))])

#endif
