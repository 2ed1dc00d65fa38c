/* Makes a template's outline while its entries are walked in the order of the text.
 * `columns` is always a hash of the keys that lead to a node, and of the columns that they are in.
 */
#ifndef CT_COMPARE_OUTLINER_H
#define CT_COMPARE_OUTLINER_H

#include "compare/outline.h"
#include "manifest/read.h"
#include "manifest/tokens.h"

typedef struct ct_outliner {
    ct_outline outline;
    ct_texts actions; /* all that were passed, those in values too */

    ct_arena *keep; /* of those two */
    const ct_tree *tree;
    ct_locator *locator;
    const char *file;
    size_t next_action;
    size_t text_end;        /* of the last key, value or action that was passed */
    uint64_t last_columns;  /* of the last entry that was not skipped */
    const ct_action *fresh; /* the last action, until such an entry follows it */
    /* Whether a block scalar, written or printed, may be the last thing rendered before here. */
    bool scalar_is_open, keeps_blank_lines;
    const ct_branch *scalar_branch;
    const ct_branch *entry_branch; /* of the last entry, if that comes after the scalar */
} ct_outliner;

ct_outliner ct_outliner_start(ct_arena *keep, const ct_tree *tree, ct_locator *locator,
                              const char *file);
/* The index of the current section. */
uint32_t ct_outliner_section(const ct_outliner *o);
/* Passes the actions that stand before an entry. */
void ct_outliner_advance(ct_outliner *o, size_t offset);
void ct_outliner_add_docs(ct_outliner *o, const ct_node *entry, uint64_t columns, bool is_needed);
/* Goes on as if the entry, and the actions in it, were not there. */
void ct_outliner_skip(ct_outliner *o, const ct_node *entry);
/* Takes the `columns` of the entry's parent, and gives its own. */
uint64_t ct_outliner_pass_key(ct_outliner *o, const ct_node *entry, ct_str key, uint64_t columns);
void ct_outliner_open_value(ct_outliner *o, const ct_node *node, uint64_t columns);
/* For all but block collections, which have no end of their own. */
void ct_outliner_close_value(ct_outliner *o, const ct_node *node, uint64_t columns,
                             uint32_t first_section);
/* In the tree of `root`, a node's `start` and `end` are the sections of its key and its value. */
void ct_outliner_finish(ct_outliner *o, const ct_node *root);

#endif
