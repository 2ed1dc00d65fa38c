/* Whether an entry of a Helm template can be cut out or replaced, judged by the lines around it as
 * Helm may render them. */
#ifndef CT_REWRITE_TEMPLATE_LAYOUT_H
#define CT_REWRITE_TEMPLATE_LAYOUT_H

#include "rewrite/marks.h"

/* Serves one set of marks. Only `tree` is for the caller to set. */
typedef struct ct_layout {
    const ct_tree *tree;
    const ct_node *parent; /* of the entry that was judged last */
    size_t first_kept;     /* the first of its entries that is not removed */
} ct_layout;

/* Why not, or NULL. All edits that are made with this one must be marked. */
const char *ct_layout_obstacle(ct_layout *layout, const ct_node *entry, bool removes);
/* Whether the document may end with a block scalar whose value depends on the blanks and line
 * breaks at its end. Helm trims those before a `---`, and may add one at the end of a file. */
bool ct_layout_may_end_in_space(const ct_tree *tree);

#endif
