/* Stray braces: text in a CRD's documentation, such as `{{ .Labels.name }}`, that Helm would take
 * for an action though it cannot be meant as one. Escaping them makes Helm print the text as it is
 * written. */
#ifndef CT_REWRITE_ESCAPES_H
#define CT_REWRITE_ESCAPES_H

#include "crd/model.h"
#include "manifest/tree.h"
#include "rewrite/cuts.h"

/* Fills the tree's `strays`, and adds a quirk for each node of documentation with an action that
 * does not just print a literal. `before` is the text of the file up to the document. */
void ct_escapes_find(ct_tree *tree, ct_str before, const ct_crd *crd);

/* Adds to `cuts`, which are in order and touch no action, those that escape the strays, and reads
 * the result back. Gives why that cannot be done, or NULL. */
const char *ct_escapes_add(const ct_tree *tree, ct_strays strays, ct_cuts *cuts);

#endif
