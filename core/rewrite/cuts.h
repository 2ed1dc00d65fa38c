/* Changes to text: ranges of bytes, in order and apart, each with what takes its place. */
#ifndef CT_REWRITE_CUTS_H
#define CT_REWRITE_CUTS_H

#include "base/buf.h"

typedef struct ct_cut {
    uint32_t start, end;
    ct_str text;
} ct_cut;

typedef CT_VEC(ct_cut) ct_cuts;

/* Adds one at or after the end of the last; two removals that touch become one. */
void ct_cuts_add(ct_cuts *cuts, ct_arena *arena, size_t start, size_t end, ct_str text);
/* The index of the first cut that ends after `offset`. */
size_t ct_cuts_after(ct_cuts cuts, size_t offset);
/* Those that reach into [start, end). An insertion belongs to the text before it. */
ct_cuts ct_cuts_within(ct_cuts cuts, size_t start, size_t end);
/* By how many bytes the cuts shorten the text. */
int64_t ct_cuts_saving(ct_cuts cuts);
/* Adds text[start, end) as the cuts, which must all lie within it, leave it. */
void ct_cuts_apply(ct_buf *out, ct_str text, size_t start, size_t end, ct_cuts cuts);

/* Adds a unified diff that `git apply` takes. With `deleted`, the file is to go. */
void ct_cuts_diff(ct_buf *out, const char *path, ct_str text, ct_cuts cuts, bool deleted);

#endif
