/* Made-up CRDs for the property tests: a tree that knows its documentation, and the many ways in
 * which people write one. None of this uses the readers or the CRD model, which it is to judge. */
#ifndef CT_TESTS_SAMPLE_H
#define CT_TESTS_SAMPLE_H

#include "base/buf.h"
#include "tests/support/random.h"

typedef struct ct_sample ct_sample;

typedef struct ct_sample_entry {
    const char *key; /* NULL in a list */
    const ct_sample *value;
    bool is_doc;
    bool loses;     /* to a later entry with its key: written, but no part of the meaning */
    bool is_merge;  /* `<<`, which is written for the inherited entries */
    bool inherited; /* through that merge */
} ct_sample_entry;

struct ct_sample {
    ct_type type;
    const char *text; /* of a scalar */
    CT_VEC(ct_sample_entry) entries;
    unsigned anchor; /* from 1, if it stands in several places */
};

const ct_sample *ct_sample_crd(ct_arena *arena, ct_random *random);
/* What it means, as JSON, with or without its documentation. */
ct_str ct_sample_meaning(ct_arena *arena, const ct_sample *sample, bool with_docs);
/* A file that holds it, as YAML or JSON, in a layout of chance. */
ct_str ct_sample_write(ct_arena *arena, ct_random *random, const ct_sample *sample);

#endif
