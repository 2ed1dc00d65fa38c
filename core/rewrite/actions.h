/* What may be edited in a Helm template: only what renders the same, less the edit, whatever the
 * values are. An action never moves, and goes only if it is plain text inside what is removed. */
#ifndef CT_REWRITE_ACTIONS_H
#define CT_REWRITE_ACTIONS_H

#include "rewrite/marks.h"

/* Why the edit cannot be made, or NULL. All edits of the plan must be marked. */
const char *ct_actions_obstacle(const ct_tree *tree, const ct_edit *edit);
/* Why the whole document cannot be left out of its file, or NULL. */
const char *ct_actions_drop_obstacle(const ct_tree *tree);
/* An entry with documentation that the CRD's model does not hold: its key is computed, or comes
 * again in a later branch. NULL if there is none. */
const ct_node *ct_actions_unread(const ct_tree *tree, const ct_crd *crd);
/* The first action in the range that is not plain text lying wholly within it, or NULL. */
const ct_action *ct_actions_logic_in(const ct_tree *tree, size_t start, size_t end);

#endif
