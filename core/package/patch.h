/* Private to this folder: carries a rewrite of a chart's files over to the text that Helm rendered
 * from them, so that the result can be measured without Helm.
 *
 * A line is known by its CRD, the keys above it and its text. A rendered line goes if the rewrite
 * removed that line from the chart, whichever template printed it; a line that the chart does not
 * spell out stays. So a branch that is off saves nothing, and doubt errs towards the larger size.
 * The result is good for measuring only. */
#ifndef CT_PACKAGE_PATCH_H
#define CT_PACKAGE_PATCH_H

#include "package/guess.h"
#include "package/rendering.h"

/* Set `arena` and zero the rest. It points into the texts that it is given. */
typedef struct ct_patch {
    ct_arena *arena;
    ct_table lines, insertions;
} ct_patch;

/* The `plural` of the CRD in a YAML or JSON document; empty if there is none. */
ct_str ct_patch_crd_of(ct_str document);

/* Every file as it was comes first, then every file as it is now, changed or not. */
void ct_patch_add_old(ct_patch *patch, ct_str documents);
void ct_patch_add_new(ct_patch *patch, ct_str documents);
/* The patch for the template that has printed the document, or NULL unless that is a CRD. So a CRD
 * is credited only with the changes to what its own template prints. `after` may be NULL. */
ct_patch *ct_patch_for(ct_table *patches, ct_guesser *before, ct_guesser *after,
                       ct_rendered document);
/* Once for each rendered document, in order. */
ct_str ct_patch_apply(ct_patch *patch, ct_str document);
/* How many of its bytes lie in lines that no old file has, and that no rewrite can reach. */
size_t ct_patch_untraced(const ct_patch *patch, ct_str document);

#endif
