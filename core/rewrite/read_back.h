/* The proof of a rewrite: the new text is read again, and must be the tree that was intended. */
#ifndef CT_REWRITE_READ_BACK_H
#define CT_REWRITE_READ_BACK_H

#include "manifest/source.h"
#include "rewrite/cuts.h"

/* `tree` was read from `chunk`. Gives why the cuts must not be made, or NULL. */
const char *ct_read_back(const ct_tree *tree, const ct_chunk *chunk, ct_cuts cuts,
                         const ct_node *intended);
/* Whether a document of YAML reads as that value. */
bool ct_reads_as(ct_arena *arena, ct_str yaml, const ct_node *intended);
/* Whether the document has no Helm action, alias, merge, duplicate key or lone CR. Those are what
 * a splice is known to trip over. */
bool ct_layout_is_plain(const ct_tree *tree);

#endif
