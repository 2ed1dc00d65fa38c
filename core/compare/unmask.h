/* A template's tree as it is to be compared. Keys and values that hold an action are their source
 * text, and not the mask. Every branch is there: a key that comes again has a NUL and a number
 * appended. Documentation is gone, unless it could be something else once it is rendered. */
#ifndef CT_COMPARE_UNMASK_H
#define CT_COMPARE_UNMASK_H

#include "compare/outline.h"
#include "manifest/objects.h"
#include "manifest/read.h"
#include "manifest/tokens.h"

typedef struct ct_unmasked {
    const ct_node **objects; /* one for each of the document's, in the tree's arena */
    ct_outline outline;
    ct_texts actions; /* all that are left, in values too */
} ct_unmasked;

/* The outline and the actions are in `keep`. */
ct_unmasked ct_unmask(ct_arena *keep, ct_tree *tree, const ct_objects *objects, ct_locator *locator,
                      const char *file);

#endif
