/* How the lines of a template may come together once Helm has rendered it. The masked text shows
 * all branches at once and nothing of what actions print, so a line's neighbours there need not be
 * its neighbours in the output.
 *
 * An action within a line is taken to print a word, unless it indents or holds a line break. */
#ifndef CT_MANIFEST_TEMPLATE_LINES_H
#define CT_MANIFEST_TEMPLATE_LINES_H

#include "manifest/tree.h"

enum { CT_ANY_LEVEL = 1 << 30 };

/* Orders lines as YAML nests them: a dash belongs to a key in its own column. */
static inline int ct_line_level(size_t column, bool is_dash) {
    return (int)(2 * column) + is_dash;
}

/* After reading: fills each action's `sequel`, and flags CT_NODE_UNSURE_PLACE. */
void ct_template_trace_lines(ct_tree *tree);
/* What may be rendered after the line that holds `offset`. */
ct_sequel ct_template_sequel(const ct_tree *tree, size_t offset);

#endif
