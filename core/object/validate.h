/* The API server's verdict on a custom object: for a create or an update, with strict validation of
 * fields. Any number of threads may judge objects by one version at once. */
#ifndef CT_OBJECT_VALIDATE_H
#define CT_OBJECT_VALIDATE_H

#include "object/objection.h"
#include "schema/structural.h"

/* One version of a CRD. */
typedef struct ct_served {
    const ct_structural *schema;
    /* That of the storage version, if it is another and no webhook converts; otherwise NULL. */
    const ct_structural *storage;
    bool is_storage, is_namespaced, has_status;
    ct_str spec_replicas, status_replicas, label_selector; /* the paths of `scale`, or empty */
} ct_served;

typedef struct ct_submission {
    const ct_node *object; /* a map */
    const ct_node *old;    /* as the cluster has it; NULL for a create */
    /* May be NULL. Says why a string stands for a value that is not known, as the `problem` of a
     * violation, or gives NULL. */
    const char *(*why_unknown)(ct_str text, const ct_structural *schema);
    bool wants_stored;
} ct_submission;

typedef struct ct_verdict {
    ct_objections objections;
    bool is_refused, is_unsure;
    /* What reading it back gives, without what the server adds to the metadata. NULL if it is not
     * wanted, or the object is refused. */
    const ct_node *stored;
    bool newer_may_refuse; /* only then is it worth asking about CT_KUBERNETES_LAST_KNOWN */
} ct_verdict;

ct_verdict ct_validate_object(const ct_validator *validator, const ct_served *version,
                              const ct_submission *submission);
/* What reading the object back would give if the server had stored it, whether it is valid or not.
 * NULL if it is too large. */
const ct_node *ct_object_as_stored(const ct_validator *validator, const ct_served *version,
                                   const ct_node *object);

#endif
