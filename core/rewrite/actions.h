/* What may be edited in a Helm template: only what renders the same, less the edit, whatever the
 * values are. Masked text is never written, and an action is never copied or moved. An action is
 * removed only if it prints a literal inside documentation that is removed.
 *
 * This assumes that an action within a line prints one word, unless it calls `indent` or `nindent`
 * or holds a line break; that the first line of `nindent N` starts in column N; that nothing prints
 * a `---` between a CRD's `kind` and its `spec`; and that a `merge` into a new `dict` in `metadata`
 * merges only strings. */
#ifndef CT_REWRITE_ACTIONS_H
#define CT_REWRITE_ACTIONS_H

#include "rewrite/cuts.h"
#include "rewrite/marks.h"

/* For each edit, why it cannot be made, or NULL. Those without an obstacle are safe together, but
 * some of them alone need not be. No edit may lie within another. `alone` says that the document
 * gets no other edits. The array is in the tree's arena. */
const char **ct_actions_obstacles(ct_tree *tree, ct_edits edits, bool alone);
/* Why the whole document cannot be left out of its file, or NULL. */
const char *ct_actions_drop_obstacle(const ct_tree *tree);
/* Whether an action may print items of the document's list. */
bool ct_actions_print_items(const ct_tree *tree);
/* An entry with documentation that the CRD's model does not hold: its key is computed, or
 * it is a `description` that is not text. NULL if there is none. */
const ct_node *ct_actions_unread(const ct_tree *tree, const ct_crd *crd);
/* Whether a cut writes out an alias whose value depends on actions. */
bool ct_actions_copied(const ct_tree *tree, ct_cuts cuts);

#endif
