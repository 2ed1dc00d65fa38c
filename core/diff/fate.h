/* From what OLD and NEW make of one object, to the changes that are the reason. */
#ifndef CT_DIFF_FATE_H
#define CT_DIFF_FATE_H

#include "crd/change.h"
#include "manifest/objects.h"
#include "object/validate.h"
#include "usage/field_trie.h"

typedef struct ct_object_outcome {
    ct_verdict verdict;    /* on a create */
    const ct_node *stored; /* whether it is valid or not; NULL if no change can alter it */
} ct_object_outcome;

typedef struct ct_trial_of_object {
    const ct_object *object;
    ct_use_site site;
    const char *obstacle; /* why it was not judged, as a clause; or NULL */
    ct_str version;
    const char *name;
    bool is_superseded; /* its chart prints it no more once the cluster serves NEW */
    /* Whether kustomize may change a field, which is a path, or add it if it `is_missing`. For "",
     * whether it may change any. */
    bool (*may_be_set)(const struct ct_trial_of_object *trial, const char *field, bool is_missing);
    const void *kustomizations; /* for that */
    bool is_unserved;           /* by NEW */
    bool is_judged;
    bool is_new; /* only NEW serves it */

    /* If it was judged. */
    ct_object_outcome old, now;
    const ct_structural *old_schema, *schema;
    ct_objections as_update; /* of NEW, to a saved object that is written back as it is */
    bool is_saved, has_webhook;
    bool is_for_newer; /* the verdicts are a newer server's, as only that one refuses it */
    bool has_status;   /* as a subresource */
} ct_trial_of_object;

/* Adds the object to the `objects` of each change of its CRD that affects it, or may. */
void ct_fates_add(ct_arena *keep, ct_arena *scratch, const ct_trial_of_object *trial,
                  ct_changes changes);
/* Adds it to a change that drops the version in which one of its managers wrote it. */
void ct_fates_add_manager(ct_arena *keep, const ct_trial_of_object *trial, ct_change *change,
                          const ct_node *api_version);

#endif
