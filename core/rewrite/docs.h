/* Proposes the edits of documentation that flags ask for, and protects what the user keeps. */
#ifndef CT_REWRITE_DOCS_H
#define CT_REWRITE_DOCS_H

#include "base/pattern.h"
#include "crd/field.h"
#include "lint/edit.h"

/* Each of these narrows what is removed. */
typedef struct ct_docs_request {
    int64_t keep_depth; /* only fields deeper than this; -1 for all */
    int64_t max_length; /* only shorten descriptions, to so many characters; -1 to remove */
    ct_fields only;
} ct_docs_request;

#define CT_ALL_DOCS ((ct_docs_request){.keep_depth = -1, .max_length = -1})

void ct_docs_propose(ct_arena *arena, const ct_crd *crd, const ct_docs_request *request,
                     ct_edits *edits);

typedef struct ct_keep_pattern {
    const char *written;
    const ct_pattern *pattern;
    atomic_bool matched; /* anything, so far */
} ct_keep_pattern;

typedef struct ct_keep {
    ct_fields fields;
    CT_VEC(ct_keep_pattern) patterns;
} ct_keep;

/* Flags what must stay CT_NODE_KEPT, which plans honour. Gives NULL, or the complaint of a pattern
 * that gave up and the node that it was tried on. */
const char *ct_docs_protect(const ct_crd *crd, const ct_keep *keep, const ct_node **at);

/* The whole sentences that fit in `characters`; empty if not even the first does. */
ct_str ct_sentences_within(ct_str text, size_t characters);

#endif
