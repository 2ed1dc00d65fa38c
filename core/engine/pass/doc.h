/* A document while a command works on it, and the steps that commands share: to collect edits, to
 * price them, and to make them. It belongs to one thread. */
#ifndef CT_ENGINE_PASS_DOC_H
#define CT_ENGINE_PASS_DOC_H

#include "cel/cache.h"
#include "engine/pass/pass.h"
#include "lint/dispatch.h"
#include "rewrite/checked_plan.h"
#include "rewrite/cuts.h"

typedef struct ct_doc_crd {
    const ct_crd *crd;
    ct_crd_result *result;
    bool is_claim; /* generated from the same XRD as the CRD before it */
} ct_doc_crd;

typedef struct ct_doc {
    const ct_pass *pass;
    const ct_input *input;
    const ct_chunk *chunk;
    ct_tree *tree; /* its arena is the thread's scratch arena */
    ct_document view;
    ct_objects objects;
    CT_VEC(ct_doc_crd) crds;
    CT_VEC(ct_doc_crd) generated; /* by Crossplane from its definitions: they cannot be edited */
    ct_linter linter;             /* for findings; its `keep` is the arena of the results */
    ct_doc_results *results;
    ct_cel_cache *cel_cache;
    struct ct_cached_doc *cached; /* if the pass's cache has lent it, with an arena of its own */
    size_t trial_rewrites;        /* by ct_doc_price(), which has a limit on them */

    /* Set by ct_doc_rewrite(). */
    const ct_checked_plan *checked; /* as it returns it */
    ct_cuts cuts;
    bool dropped; /* the whole document is to go */
    bool is_minified;
} ct_doc;

/* Runs the rules of a linter from ct_linter_beside() for the sake of their edits alone. */
ct_edits ct_doc_rule_edits(ct_doc *doc, ct_linter linter, const ct_crd *crd);
/* Flags the documentation that the user wants to keep. False if the run must stop. */
bool ct_doc_protect(ct_doc *doc, const ct_crd *crd);

/* What a command would make of some edits. */
typedef struct ct_price {
    const char *refusal; /* in the arena of the results; NULL if there is none */
    bool changes;        /* at least one edit would be made */
    ct_cost saves;
} ct_price;

/* This and ct_doc_rewrite() hold the edits to the guard rules of the file, and to all that the pass
 * knows of the CRD. This one changes nothing, and leaves nothing in the scratch arena. */
ct_price ct_doc_price(ct_doc *doc, const ct_crd *crd, ct_edits edits);

/* A request, with nothing asked yet, for each of the document's CRDs. */
ct_request *ct_doc_requests(ct_doc *doc);
/* Only checks those requests, for a command that writes each CRD anew. It reports what is refused.
 */
const ct_checked_plan *ct_doc_plan(ct_doc *doc, const ct_request *requests);
/* Checks those requests, makes their edits in the text, and reads it back. It reports what is
 * refused, kept or lost, and sets each CRD's `after`. NULL if the whole document stays as it was.
 */
const ct_checked_plan *ct_doc_rewrite(ct_doc *doc, const ct_request *requests, bool minify);

#endif
