/* Tells a part of a CRD, such as a test's assertion or a kustomize patch, from a CRD that is
 * broken. Both lack something, but nobody installs the first. */
#ifndef CT_CRD_PARTIAL_H
#define CT_CRD_PARTIAL_H

#include "manifest/objects.h"

typedef enum ct_extent {
    CT_WHOLE, /* or meant to be */
    CT_PART_WITH_SCHEMA,
    CT_PART_WITHOUT_SCHEMA
} ct_extent;

/* For a CRD, or a definition of Crossplane's. `path` is that of its file. */
ct_extent ct_crd_extent(const ct_object *object, const char *path);
/* For one that is known to be a patch, however much it has. */
ct_extent ct_crd_extent_of_patch(const ct_object *object);
/* For a CustomResourceDefinition with too little to model: whether it is the start of a CRD, and no
 * patch. Where it is not `expected` to be whole, only a generator's mark shows that. */
bool ct_crd_is_cut_short(const ct_object *object, bool expected);
/* Whether the path is that of an assertion or a patch. A word that is the `plural` does not count.
 */
bool ct_is_named_as_part(const char *path, ct_str plural);

#endif
