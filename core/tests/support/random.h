/* Seeded choices, the same on every machine. */
#ifndef CT_TESTS_RANDOM_H
#define CT_TESTS_RANDOM_H

#include "base/str.h"

typedef struct ct_random {
    uint64_t seed, drawn;
} ct_random;

static inline size_t ct_random_below(ct_random *random, size_t bound) {
    return (size_t)(ct_hash_mix(ct_hash_mix(random->seed, 1), ++random->drawn) % bound);
}

static inline bool ct_random_one_in(ct_random *random, size_t odds) {
    return ct_random_below(random, odds) == 0;
}

#define CT_PICK(random, array) ((array)[ct_random_below(random, CT_LENGTH(array))])

#endif
