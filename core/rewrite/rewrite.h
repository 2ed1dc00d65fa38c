/* From the checked plan of one document to cuts in its text. No other cuts of the splicer are
 * written. */
#ifndef CT_REWRITE_REWRITE_H
#define CT_REWRITE_REWRITE_H

#include "manifest/source.h"
#include "rewrite/checked_plan.h"
#include "rewrite/cuts.h"

/* Splices the edits into the text of `chunk`; with `minify`, writes the result as one line of JSON
 * instead. Then it reads that text back. Gives NULL and the cuts, in the tree's arena, or else why
 * the document must stay as it is. */
const char *ct_rewrite(const ct_checked_plan *checked, const ct_chunk *chunk, bool minify,
                       ct_cuts *cuts);
/* The same with no plan: writes `intended` as one line in place of the tree's text. */
const char *ct_rewrite_minify(const ct_tree *tree, const ct_chunk *chunk, const ct_node *intended,
                              ct_cuts *cuts);
/* The bytes of source that a plan for one CRD would save. */
int64_t ct_rewrite_saving(const ct_checked_plan *checked);
/* The bytes that a CRD with these edits takes in a minified List. */
int64_t ct_rewrite_minified_bytes(ct_tree *tree, const ct_crd *crd, ct_edits edits);

/* YAML takes most JSON, but not `\/` or surrogate pairs. If it would not read the value `json` as
 * JSON does, `respelled` gets a line that is read back as equal. Gives why there is none, or NULL.
 */
const char *ct_rewrite_for_yaml(ct_arena *arena, ct_str json, ct_str *respelled);

#endif
