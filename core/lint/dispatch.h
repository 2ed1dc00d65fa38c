/* Calls the rules' callbacks, and collects the edits that they propose. */
#ifndef CT_LINT_DISPATCH_H
#define CT_LINT_DISPATCH_H

#include "lint/linter.h"

/* A finding, with the edits that its rule proposed since the finding before. */
typedef struct ct_finding_edits {
    ct_finding *finding;
    ct_edits edits;
} ct_finding_edits;

/* The edits that rules proposed for one CRD. They are in the linter's scratch arena. */
typedef struct ct_proposals {
    CT_VEC(ct_finding_edits) by_finding;
    CT_VEC(ct_edits) by_rule; /* all edits, with a finding or not, of each rule that made some */
} ct_proposals;

void ct_lint_document(ct_linter *linter, const ct_document *document);
void ct_lint_object(ct_linter *linter, const ct_node *object);
ct_proposals ct_lint_crd(ct_linter *linter, const ct_crd *crd);
/* The linter's `records` must be those of all documents. */
void ct_lint_set(ct_linter *linter, const ct_set *set);

ct_edits ct_proposals_all(ct_arena *arena, const ct_proposals *proposals);

#endif
