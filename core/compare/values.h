/* The differences between the values of two objects, named by version and field. */
#ifndef CT_COMPARE_VALUES_H
#define CT_COMPARE_VALUES_H

#include "compare/difference.h"
#include "compare/snapshot.h"

typedef struct ct_value_options {
    ct_scrutiny scrutiny;
    bool are_crds;    /* values are shown for CRDs only, since another object may be a Secret */
    bool docs_count;  /* the snapshots of templates hold only such documentation as counts */
    bool has_digests; /* both snapshots do */
} ct_value_options;

/* Adds them to `found`. */
void ct_compare_values(ct_arena *arena, const ct_snapshot *old, const ct_snapshot *now,
                       ct_value_options options, ct_differences *found);

/* A text for a message. If it is long, the part where it starts to differ from `other`. */
const char *ct_excerpt(ct_arena *arena, ct_str text, ct_str other);

#endif
