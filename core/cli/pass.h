/* One pass over the inputs: reads each document on the worker pool, hands it to a command, and
 * gathers what comes back in the order of the inputs. */
#ifndef CT_CLI_PASS_H
#define CT_CLI_PASS_H

#include "cli/inputs.h"
#include "manifest/source.h"
#include "rewrite/cuts.h"

/* What is left of a document, a file or a pass. It is in `arena`. */
typedef struct ct_results {
    CT_VEC(ct_row *) rows;
    ct_findings findings;
    ct_records records;
    ct_problems problems;
    CT_VEC(void *) items; /* the command's own */
    size_t ignored;
} ct_results;

typedef struct ct_doc_crd {
    ct_crd *crd;
    ct_row *row;
} ct_doc_crd;

/* A document while a command works on it, on some thread. */
typedef struct ct_doc {
    const ct_session *session;
    const ct_input *input;
    const ct_chunk *chunk;
    ct_tree *tree; /* its arena is the scratch arena */
    ct_document view;
    ct_objects objects;
    CT_VEC(ct_doc_crd) crds;
    ct_linter linter; /* for findings; its `keep` is the arena of the results */
    ct_results *results;
    ct_cuts cuts; /* set by ct_doc_rewrite() */
    bool dropped; /* the whole document is to go */
} ct_doc;

typedef enum ct_destination {
    CT_NOWHERE,
    CT_TO_STDOUT,
    CT_IN_PLACE,
    CT_TO_FOLDER,
    CT_TO_DIFF
} ct_destination;

typedef struct ct_pass {
    /* Given. */
    ct_session *session;
    const ct_inputs *inputs;
    void (*document)(ct_doc *doc, const void *data); /* may be NULL */
    const void *data;
    ct_destination destination;
    bool rewrites;
    ct_arena *arena; /* for the results */

    ct_results results;
    ct_table rewritten; /* the new text of packages' files, as ct_package_measure() takes it */
    ct_strvec changed;  /* paths */
    ct_strvec stale;    /* files in the output folder whose input is now left out whole */
} ct_pass;

void ct_pass_run(ct_pass *pass);
/* Runs it into the session's arena, and adds its results and the packages to the report. */
void ct_pass_run_for_report(ct_pass *pass);

/* doc.c */
/* Runs `rules` for the sake of their edits alone. */
ct_edits ct_doc_proposals(ct_doc *doc, const ct_loaded_rules *rules, const ct_crd *crd,
                          bool obey_ignore);
/* Flags the documentation that --keep and its like protect. False if the run must stop. */
bool ct_doc_protect(ct_doc *doc, const ct_crd *crd);
/* Makes the edits in the text and proves them. If that fails, nothing changes, the findings so far
 * give way to one that says why, and it gives false. */
bool ct_doc_rewrite(ct_doc *doc, ct_edits edits, bool minify);

struct ct_plan;
/* Takes a plan into the document's edits and the CRD's row, or reports its refusal. */
void ct_doc_accept(ct_doc *doc, const ct_doc_crd *crd, const struct ct_plan *plan, ct_edits *edits);

/* output.c */
/* Reads -i, -o, --diff and --check, and refuses outputs that would overwrite inputs or each other.
 */
bool ct_pass_choose_destination(ct_pass *pass);

#endif
