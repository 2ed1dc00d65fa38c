/* The objects that a cluster has, from saved output of `kubectl get`. Once they are read they are
 * never changed, so threads share them. All is in the result's arena. */
#ifndef CT_ENGINE_OBJECTS_SAVED_OBJECTS_H
#define CT_ENGINE_OBJECTS_SAVED_OBJECTS_H

#include "engine/objects/catalog.h"

typedef struct ct_saved_objects {
    ct_table by_name;
} ct_saved_objects;

/* Keeps those of --saved that have a CRD in the catalog. False, having recorded a problem, if a
 * file cannot be read, or holds what a failed command leaves. */
bool ct_saved_objects_read(const ct_options *options, ct_result *result, const ct_catalog *catalog,
                           ct_saved_objects *saved);
/* Gives 0, 1, or 2 if more have the object's kind, name and namespace, and the first in `*found`.
 * An object without a namespace matches those of all namespaces. So does one that Helm has rendered
 * into `default`, since Helm was not told the release's namespace. */
size_t ct_saved_objects_find(const ct_saved_objects *saved, ct_arena *scratch,
                             const ct_catalog_crd *crd, const ct_node *object, bool is_rendered,
                             ct_object *found);

#endif
