/* Runs rules over one document, or over the set. A linter belongs to one thread. */
#ifndef CT_LINT_LINTER_H
#define CT_LINT_LINTER_H

#include "lint/config.h"
#include "lint/edit.h"
#include "manifest/read.h"

/* What a rule carries from a document to the end of the set. */
typedef struct ct_record {
    const ct_loaded_rule *entry;
    const void *data;
    size_t size;
} ct_record;

typedef CT_VEC(ct_record) ct_records;

typedef struct ct_linter {
    /* Given. */
    const ct_loaded_rules *rules;
    const ct_config *config; /* for `ignore`; may be NULL */
    unsigned limits;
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

/* A finding, with the edits that it adopted. */
typedef struct ct_finding_edits {
    ct_finding *finding;
    ct_edits edits;
} ct_finding_edits;

/* In the linter's scratch arena. */
typedef struct ct_proposals {
    CT_VEC(ct_finding_edits) by_finding;
    CT_VEC(ct_edits) by_rule; /* all edits, adopted or not, of each rule that made some */
} ct_proposals;

void ct_lint_document(ct_linter *linter, const ct_document *document);
void ct_lint_object(ct_linter *linter, const ct_node *object);
ct_proposals ct_lint_crd(ct_linter *linter, const ct_crd *crd);
/* The linter's `records` must be those of all documents. */
void ct_lint_set(ct_linter *linter, const ct_set *set);

ct_edits ct_proposals_all(ct_arena *arena, const ct_proposals *proposals);

/* The host's own findings. Neither the rule's id nor the message is copied. */
ct_finding *ct_linter_report(ct_linter *linter, const char *rule, ct_severity severity,
                             const ct_crd *crd, const ct_node *node, const char *message);
void ct_linter_abort(ct_linter *linter, const ct_node *node, const char *message);
ct_place ct_linter_place(ct_linter *linter, const ct_node *node);
/* Where a CRD is shown: its `kind` line. */
const ct_node *ct_crd_anchor(const ct_crd *crd);
/* "crdtrim WORDS -i PATH", quoted for a shell. */
const char *ct_fix_command(ct_arena *arena, const char *words, const char *path);

#endif
