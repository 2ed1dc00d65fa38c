/* An object while it is judged: how findings speak of it, and how it is counted. */
#ifndef CT_ENGINE_OBJECTS_SUBJECT_H
#define CT_ENGINE_OBJECTS_SUBJECT_H

#include "engine/objects/overlays.h"
#include "engine/objects/saved_objects.h"
#include "engine/pass/doc.h"

#include <pthread.h>

/* Objects without a CRD, of one API group. */
typedef struct ct_stray_group {
    const char *name;
    size_t count;
} ct_stray_group;

/* What all threads count. A document's own results would take memory for each valid object. */
typedef struct ct_tally {
    pthread_mutex_t lock;
    ct_object_counts counts;
    size_t judged, updates; /* `judged` has those too that were judged only in part */
    int kubernetes;         /* the highest that an object was judged for */
    ct_arena arena;
    ct_table strays; /* by name */
    atomic_bool has_met_deployment;
} ct_tally;

typedef struct ct_validation {
    ct_catalog catalog;
    ct_saved_objects saved;
    ct_overlays overlays;
    bool has_read_deployments; /* into `overlays` */
    bool has_some_crds;        /* of several sources, so an object without one is no mistake */
    ct_regexp_cache *patterns;
    struct ct_passed *passed;
    ct_tally *tally;
} ct_validation;

typedef enum ct_object_fate {
    CT_OBJECT_VALID,
    CT_OBJECT_INVALID,
    CT_OBJECT_UNCHECKED,
    CT_OBJECT_WITHOUT_CRD
} ct_object_fate;

typedef struct ct_subject {
    const ct_validation *validation;
    ct_doc *doc;
    ct_arena *scratch;
    const ct_object *object;
    const ct_catalog_crd *crd; /* NULL if none has its kind */
    ct_str group, version;
    ct_kustomizations kustomizations; /* whose output has it */
    ct_str commented;                 /* as for a ct_submitter */
    bool is_judged, is_update;
} ct_subject;

/* A text of the object, cut short; or "***" if it may come from a chart's values. */
const char *ct_subject_quote(const ct_subject *s, ct_str text);
/* A field of its metadata. Empty if it has no such field that a message may quote. */
ct_str ct_subject_meta(const ct_subject *s, const char *field);
/* Where the value of one of its own fields starts, or else the object. */
size_t ct_subject_offset(const ct_subject *s, const char *key);
/* `predicate` follows the object's title. `cause` tells the mistake from others at its field. */
ct_finding *ct_subject_report(const ct_subject *s, ct_id id, size_t offset, const char *cause,
                              const char *predicate);
/* Reports that it is not judged. `why` is a clause, and `advice` may be NULL. */
ct_object_fate ct_subject_pass_over(const ct_subject *s, const char *why, const char *advice);
void ct_subject_count(const ct_subject *s, ct_object_fate fate);
/* How to have a template judged. */
const char *ct_template_advice(const ct_doc *doc);

#endif
