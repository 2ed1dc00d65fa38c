/* The rules to run over one document or over the set, and the findings that they make.
 * A linter belongs to one thread. */
#ifndef CT_LINT_LINTER_H
#define CT_LINT_LINTER_H

#include "base/table.h"
#include "lint/edit.h"
#include "lint/finding.h"
#include "lint/policy.h"
#include "manifest/read.h"

/* What a rule carries from a document to the end of the set. */
typedef struct ct_record {
    const ct_loaded_rule *loaded;
    const void *data;
    size_t size;
} ct_record;

typedef CT_VEC(ct_record) ct_records;

typedef struct ct_linter {
    /* Given. */
    const ct_loaded_rules *rules;
    const ct_policy *policy;  /* may be NULL */
    const ct_fields *kept;    /* by the user; may be NULL */
    const ct_table *quotable; /* as in manifest/words.h */
    unsigned limits;
    bool is_guarding;  /* the findings only decide whether an edit is refused */
    bool may_loosen;   /* the edits are hints for `fit --allow loosen` */
    bool only_reports; /* edits serve only to price the findings */
    const char *file;
    ct_locator *locator;
    ct_arena *scratch; /* lasts for the document */
    ct_arena *keep;    /* for the results */

    /* Results. */
    ct_findings findings;
    ct_records records;
    size_t ignored;
    const char *fatal; /* why the whole run must stop */
    ct_place fatal_place;
} ct_linter;

/* For the same document, with other rules and no findings yet. */
ct_linter ct_linter_beside(const ct_linter *linter, const ct_loaded_rules *rules);
/* One of a command's own findings. */
ct_finding *ct_linter_report(ct_linter *linter, ct_id id, ct_severity severity, const ct_crd *crd,
                             const ct_node *node, const char *format, ...) CT_PRINTF(6, 7);
void ct_linter_abort(ct_linter *linter, const ct_node *node, const char *message);
ct_place ct_linter_place(ct_linter *linter, const ct_node *node);
/* Where a CRD is shown: its `kind` line. */
const ct_node *ct_crd_anchor(const ct_crd *crd);

#endif
