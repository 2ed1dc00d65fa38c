/* What `vendor` removes from one CRD, and the text of its file. On any thread. */
#ifndef CT_ENGINE_COMMANDS_VENDOR_CRD_H
#define CT_ENGINE_COMMANDS_VENDOR_CRD_H

#include "engine/pass/doc.h"

/* What the removals go by. */
typedef struct ct_vendor_needs {
    const ct_usage *usage;
    ct_watches watches; /* by roles of the source that the usage does not have */
} ct_vendor_needs;

/* A ct_fitting's `removals`, whose data is a ct_vendor_needs. */
ct_request ct_vendor_removals(ct_doc *doc, ct_doc_crd one, const void *needs);
/* A ct_fitting's `added_bytes`: the most that the new annotations take. */
int64_t ct_vendor_added_bytes(ct_arena *arena, const ct_crd *crd);

typedef struct ct_vendored_crd {
    ct_str text; /* in the tree's arena; empty if it does not read back as it should */
    ct_strvec dropped_versions; /* in the arena of the results */
    bool is_loosened;
} ct_vendored_crd;

/* The file for a CRD that its checked plan turns into `after`. It sets the outcome in the CRD's
 * result. */
ct_vendored_crd ct_vendored_crd_make(ct_doc *doc, ct_doc_crd one, const ct_plan *plan,
                                     const ct_crd *after);
/* Why a server would not take that, as a clause; or NULL. */
const char *ct_vendored_crd_refusal(ct_doc *doc, const ct_crd *crd, const ct_crd *after);

#endif
