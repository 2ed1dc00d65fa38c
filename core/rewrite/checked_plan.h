/* The one way to an edit. Whatever a command changes in a document, and whatever saving or command
 * a report prints, has passed ct_plan_check(): the classes of edits, the safety of templates, the
 * refusals of behaviour changes, and the guard rules.
 *
 * A checked plan is in its tree's arena, and cannot be changed. */
#ifndef CT_REWRITE_CHECKED_PLAN_H
#define CT_REWRITE_CHECKED_PLAN_H

#include "rewrite/safety.h"

typedef enum ct_request_kind {
    CT_REQUEST_NOTHING,
    CT_REQUEST_EDIT,
    CT_REQUEST_REMOVAL
} ct_request_kind;

/* What is asked of one CRD: to make edits in it, or to remove all of it. */
typedef struct ct_request {
    const ct_crd *crd;
    ct_request_kind kind;
    ct_edits edits;
} ct_request;

typedef struct ct_checked_plan ct_checked_plan;

/* The requests, at least one, are for different CRDs of the document. One that is refused leaves
 * its CRD as it is, and does not stop the others. */
const ct_checked_plan *ct_plan_check(const ct_safeguards *safeguards, ct_tree *tree,
                                     const ct_request *requests, size_t count);

/* The CRD of a request, and what has become of the request. */
const ct_crd *ct_checked_plan_crd(const ct_checked_plan *checked, size_t index);
const ct_plan *ct_checked_plan_at(const ct_checked_plan *checked, size_t index);

ct_tree *ct_checked_plan_tree(const ct_checked_plan *checked);
/* Those of all CRDs. None if the document is dropped, unless it is only a part of a List. */
ct_edits ct_checked_plan_edits(const ct_checked_plan *checked);
/* The stray braces that are to be escaped. */
ct_strays ct_checked_plan_escapes(const ct_checked_plan *checked);
/* Whether all of the document's objects are removed, so that it is to be left out of its file. */
bool ct_checked_plan_drops_document(const ct_checked_plan *checked);

#endif
