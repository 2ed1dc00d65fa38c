/* What `validate` does with the objects of one document: counts them, and reports them. */
#ifndef CT_ENGINE_COMMANDS_VALIDATE_OBJECTS_H
#define CT_ENGINE_COMMANDS_VALIDATE_OBJECTS_H

#include "engine/objects/overlays.h"
#include "engine/objects/saved_objects.h"
#include "engine/pass/doc.h"

#include <pthread.h>

/* Objects without a CRD, of one API group. */
typedef struct ct_stray_group {
    const char *name;
    size_t count;
    const char *meant; /* a known group that is spelled nearly so and has the same kind; or NULL */
} ct_stray_group;

/* What all threads count. A document's own results would take memory for each valid object. */
typedef struct ct_tally {
    pthread_mutex_t lock;
    ct_object_counts counts;
    size_t judged, updates; /* `judged` has those too that were judged only in part */
    ct_arena arena;
    ct_table strays; /* by name */
} ct_tally;

typedef struct ct_validation {
    ct_catalog catalog;
    ct_saved_objects saved;
    ct_overlays overlays;
    ct_regexp_cache *patterns;
    ct_tally *tally;
} ct_validation;

/* A pass's visitor, whose data is a ct_validation. Its items are the ct_str of stored objects. */
void ct_validate_document(ct_doc *doc, const void *validation);

#endif
