/* From marks on the tree to cuts in its source, touching as little as can be. Nothing here is
 * trusted: the result is read back. */
#ifndef CT_REWRITE_SPLICE_H
#define CT_REWRITE_SPLICE_H

#include "rewrite/cuts.h"
#include "rewrite/marks.h"

/* The cuts at and below `top`, in the tree's arena. */
ct_cuts ct_splice(const ct_marks *marks, const ct_node *top);

/* The cuts that put `value` in the place of `node`. */
void ct_splice_value(ct_cuts *cuts, const ct_tree *tree, const ct_node *node, const ct_node *value);
/* The cut that adds an entry with a boolean value after `node`, and lays it out like that one. */
void ct_splice_addition(ct_cuts *cuts, const ct_tree *tree, const ct_node *node,
                        const ct_node *entry);
/* The block scalar that a marked node will end with, if any; and whether it is `|+` or `>+`. */
const ct_node *ct_splice_trailing_block_scalar(const ct_node *node);
bool ct_splice_keeps_blank_lines(ct_str text, const ct_node *scalar);
/* The line break that the document uses. */
ct_str ct_splice_newline(ct_str text);

#endif
