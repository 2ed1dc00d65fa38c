/* From an object as a repository has it to the verdict of a server that has its CRD. Files hold
 * more than is sent to a server: encrypted values, placeholders, and copies of a CRD that differ.
 */
#ifndef CT_ENGINE_OBJECTS_SUBMIT_H
#define CT_ENGINE_OBJECTS_SUBMIT_H

#include "engine/objects/saved_objects.h"

typedef struct ct_submitter {
    ct_validator validator;
    const ct_saved_objects *saved;
    bool is_rendered; /* Helm has printed the object */
    bool wants_stored;
    ct_str commented; /* the document's text, if a comment there may be a placeholder; or empty */
} ct_submitter;

typedef struct ct_submitted {
    const ct_catalog_version *version; /* NULL if no copy of the CRD serves the object's */
    const char *obstacle;              /* why it was not judged, as a clause; or NULL */
    ct_verdict verdict;
    bool is_update;
} ct_submitted;

/* Whether the text has a placeholder with a mark at each end, such as `${A}` or `__A__`. */
bool ct_has_enclosed_variable(ct_str text);
/* Of any form that Flux, envsubst, kustomize's `vars`, Argo CD's plugins, Chainsaw or a template
 * writes. */
bool ct_has_placeholder(ct_str text);
/* `crd` is the first copy. The result is in the validator's arena. */
ct_submitted ct_submit(const ct_submitter *submitter, const ct_catalog_crd *crd,
                       const ct_object *object);

#endif
