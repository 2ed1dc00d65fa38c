/* One document from edits to proven cuts. */
#ifndef CT_REWRITE_REWRITE_H
#define CT_REWRITE_REWRITE_H

#include "lint/edit.h"
#include "manifest/source.h"
#include "rewrite/cuts.h"

/* Splices the edits into the source of `tree`, which was read from `chunk`; with `minify`, writes
 * the result as one line of JSON instead. Then it reads that text back and compares it with the
 * tree that the edits intend. Gives NULL and the cuts, in the tree's arena, or else why not. */
const char *ct_rewrite(ct_tree *tree, const ct_chunk *chunk, ct_edits edits, bool minify,
                       ct_cuts *cuts);

#endif
