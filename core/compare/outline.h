/* What a template's tree does not tell: its actions in order, and what stands between them. Two
 * templates with equal values and equal outlines render alike, but for documentation. */
#ifndef CT_COMPARE_OUTLINE_H
#define CT_COMPARE_OUTLINE_H

#include "base/str.h"
#include "compare/difference.h"

/* An action that is not simply part of a key or a value, with the text up to the next one. */
typedef struct ct_section {
    ct_str action; /* empty for the first section of a document */
    ct_place place;
    uint64_t content; /* a hash of the keys and values that stand here, in any order */
    uint64_t layout;  /* and one of the columns, space and comments that the action could meet */
} ct_section;

/* Where documentation stands. */
typedef struct ct_docs_spot {
    uint64_t neighbours[2]; /* hashes: of its schema, and of the nearest other entry above it */
    uint32_t section, branch_depth;
    bool is_needed; /* without any documentation here, the text around it could render otherwise */
} ct_docs_spot;

typedef struct ct_outline {
    CT_VEC(ct_section) sections; /* none if there is no action */
    CT_VEC(ct_docs_spot) docs;
} ct_outline;

/* Adds the first difference to `found`, unless those of the values, already there, explain it.
 * Actions are shown for CRDs only. */
void ct_compare_outlines(ct_arena *arena, ct_outline old, ct_outline now, bool are_crds,
                         ct_differences *found);

#endif
