/* The CRDs that objects are held to, by group and kind, with their versions compiled. Once it is
 * read it is never changed, so threads share it. All of it is in the result's arena. */
#ifndef CT_ENGINE_OBJECTS_CATALOG_H
#define CT_ENGINE_OBJECTS_CATALOG_H

#include "engine/pass/doc.h"
#include "manifest/objects.h"
#include "object/validate.h"

typedef struct ct_catalog_version {
    const char *name;
    bool is_served;
    const char *deprecation; /* NULL unless it is deprecated; may be empty */
    const char *obstacle;    /* why no object can be held to it, as a clause; or NULL */
    ct_served compiled;
} ct_catalog_version;

/* One copy of a CRD. */
typedef struct ct_catalog_crd {
    struct ct_catalog_crd *next_copy;
    const char *name, *group, *kind, *plural, *file;
    bool has_webhook, is_namespaced;
    CT_VEC(ct_catalog_version) versions;
} ct_catalog_crd;

typedef CT_VEC(const ct_catalog_crd *) ct_catalog_crds;

typedef struct ct_catalog {
    ct_table by_kind;    /* the first copy, by ct_kind_key() */
    ct_table groups;     /* to the ct_catalog_crds of each */
    ct_catalog_crds all; /* the first copies */
    ct_strvec unread;    /* templates that hold CRDs whose group or kind only Helm can tell */
} ct_catalog;

/* Adds the key of the object's kind to the pass's items, unless it is of the core group. */
void ct_note_custom_kind(ct_doc *doc, const ct_object *object);

/* Reads the CRDs, and those that Crossplane generates, among the inputs. Only the kinds that
 * `needed` has by ct_kind_key() are compiled; if it is NULL, all are. */
ct_catalog ct_catalog_read(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                           const ct_table *needed);
/* The same for inputs whose mistakes have been reported already. */
ct_catalog ct_catalog_find(const ct_options *options, ct_arena *arena, const ct_inputs *inputs,
                           const ct_table *needed);
/* Leaves among the inputs' packages only the charts whose CRDs cannot be read without Helm. The
 * others may well fail to render with their default values. */
void ct_catalog_drop_readable_charts(const ct_options *options, ct_arena *arena, ct_inputs *inputs);
/* What those CRDs serve, each as "group/v1" and as "group/v1/Kind". It reports nothing. */
ct_strvec ct_catalog_list_apis(const ct_options *options, ct_arena *arena, const ct_inputs *inputs);
/* The first copy of the object's CRD, or NULL. */
static inline const ct_catalog_crd *ct_catalog_crd_of(const ct_catalog *catalog, ct_arena *scratch,
                                                      const ct_object *object) {
    return ct_table_get(
        &catalog->by_kind,
        ct_kind_key(scratch, ct_api_group(object->api_version, NULL), object->kind));
}

/* NULL if the copy has no such version. */
const ct_catalog_version *ct_catalog_version_named(const ct_catalog_crd *crd, ct_str name);
bool ct_catalog_has_kind(const ct_catalog *catalog, ct_str kind);
/* Whether a text names one of the groups in an apiVersion, or one of the kinds after an apiVersion
 * that is not written out. */
bool ct_catalog_shows_in(const ct_catalog *catalog, ct_str text);

#endif
