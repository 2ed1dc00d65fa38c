/* Marks the nodes that edits change, and builds the tree that the edits should give. Where edits
 * overlap, the outer one wins, and a removal wins over a replacement. One set of marks at a time on
 * a tree. */
#ifndef CT_REWRITE_MARKS_H
#define CT_REWRITE_MARKS_H

#include "lint/edit.h"
#include "loosen/collapse.h"
#include "manifest/tree.h"

enum { CT_MARK_NONE, CT_MARK_BELOW, CT_MARK_REMOVED, CT_MARK_REPLACED /* + the edit's index */ };

typedef struct ct_marks {
    ct_tree *tree;
    const ct_edit *edits;
    CT_VEC(ct_node *) marked;
    /* With aliases or merges, an unmarked node may hold a marked one, so walks skip nothing. */
    bool everywhere;
} ct_marks;

ct_marks ct_marks_set(ct_tree *tree, ct_edits edits);
void ct_marks_clear(ct_marks *marks);

static inline bool ct_is_removed(const ct_node *node) {
    return node->mark == CT_MARK_REMOVED;
}

static inline const ct_node *ct_marks_replacement(const ct_marks *marks, const ct_node *node) {
    return node->mark >= CT_MARK_REPLACED ? marks->edits[node->mark - CT_MARK_REPLACED].replacement
                                          : NULL;
}

/* The entry that is to follow the node, or NULL. */
static inline const ct_node *ct_marks_addition(const ct_marks *marks, const ct_node *node) {
    bool opens = node->mark >= CT_MARK_REPLACED &&
                 ct_edit_loosens(&marks->edits[node->mark - CT_MARK_REPLACED]);
    return opens ? ct_preserve_unknown_fields(marks->tree->arena) : NULL;
}

/* Whether an ancestor of the node is removed or replaced. */
bool ct_marks_overridden(const ct_node *node);

/* The node as the edits leave it. Unchanged subtrees are shared with the original, so a `parent`
 * in the result means nothing, and its `written` holds only the CT_NODE_REPEATED entries. */
const ct_node *ct_marks_intended(const ct_marks *marks, const ct_node *node);
/* ct_marks_set(), ct_marks_intended() and ct_marks_clear() in one step. */
const ct_node *ct_edits_intended(ct_tree *tree, ct_edits edits, const ct_node *node);

#endif
