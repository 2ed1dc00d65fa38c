/* Helm templates, read without Helm. Each action is masked with text of the same length, so the
 * ordinary readers see YAML and every offset still holds in the source: a line of actions becomes
 * empty lines, and an action within a line becomes a run of letters, or of blanks if it ends the
 * line and adds nothing to it. All branches show at once. */
#ifndef CT_MANIFEST_TEMPLATE_H
#define CT_MANIFEST_TEMPLATE_H

#include "manifest/tokens.h"
#include "manifest/tree.h"

/* Fills `actions` from `source`, and points `text` at the masked copy. False, having failed the
 * tree, if an action is never closed or the actions pass a limit. */
bool ct_template_mask(ct_tree *tree);
/* After reading: flags the scalars that hold an action whose output is unknown. */
void ct_template_flag(ct_tree *tree);

/* The actions of any text, up to the first that is not closed. They point into the text. */
ct_texts ct_actions_in(ct_arena *arena, ct_str text);
/* The offset of the next "{{" from `at` on, or the length of the text. */
size_t ct_template_find_opening(ct_str text, size_t at);
/* The action that opens at `at`, with only its offsets and `trims_next`. Its `end` is 0 if it is
 * never closed. */
ct_action ct_template_action_at(ct_str text, size_t at);
/* What stands between the braces, without the marks that trim. */
ct_str ct_template_body(ct_str text, const ct_action *action);
/* The offset past the action, and past the space that its "-}}" trims. */
size_t ct_template_trimmed_end(ct_str text, const ct_action *action);
/* The line feed before the next `---` that is not inside an action, or the end of the text. Once an
 * action is never closed, `*has_unclosed` is set, and no more are looked for. */
size_t ct_template_find_separator(ct_str text, size_t from, bool *has_unclosed);

/* The index of the first action that ends after `offset`; `actions.len` if there is none. */
size_t ct_template_action_after(const ct_tree *tree, size_t offset);
/* The action of that index, if there is one and it starts before `end`; otherwise NULL. */
const ct_action *ct_template_action_before(const ct_tree *tree, size_t index, size_t end);
/* Those that reach into [start, end). */
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name that is being declared
#define CT_EACH_ACTION(action, tree, start, end)                                                   \
    for (const ct_action *action =                                                                 \
             ct_template_action_before(tree, ct_template_action_after(tree, start), end);          \
         action; (action) = ct_template_action_before(                                             \
                     tree, (size_t)((action) - (tree)->actions.at) + 1, end))
// NOLINTEND(bugprone-macro-parentheses)

const ct_branch *ct_template_branch_at(const ct_tree *tree, size_t offset);
/* Whether an action reaches into [start, end). */
bool ct_template_has_action(const ct_tree *tree, size_t start, size_t end);
/* Whether an action gives all or a part of a value. The node may be NULL. */
bool ct_template_computes(const ct_tree *tree, const ct_node *node);
/* The same, but for those that only print a literal and lie wholly within the range. */
bool ct_template_logic_in(const ct_tree *tree, size_t start, size_t end);
/* Whether one that reaches into the range prints what depends on values; with `whole_lines`, on a
 * line of its own. */
bool ct_template_prints_in(const ct_tree *tree, size_t start, size_t end, bool whole_lines);
/* Whether the node, or one below it, is CT_NODE_DYNAMIC. */
bool ct_template_varies(const ct_node *node);
/* Whether `text`, which was made from the tree's values, has what could be a masked action. */
bool ct_template_may_hold_mask(const ct_tree *tree, ct_str text);
/* Whether all of the document's YAML lies in one `define` that holds no action. */
bool ct_template_is_plain_helper(const ct_tree *tree);
/* Whether a branch starts in an earlier document, or ends in a later one. */
bool ct_template_shares_branch(const ct_tree *tree);
/* Whether the document defines a template, or changes a variable or a value that outlives it. */
bool ct_template_has_lasting_effect(const ct_tree *tree);
/* Finds the whole lines that hold all that the document prints, and no `if` without its `end` or
 * the other way round. False if there are no such lines. The tree must have a root. */
bool ct_template_find_body(const ct_tree *tree, ct_span *body);

#endif
