/* One version of a CompositeResourceDefinition, as Crossplane 2 puts it into a CRD (`pkg/xcrd` of
 * crossplane-runtime): some of the author's schema, and fields and columns of Crossplane's own. */
#ifndef CT_CRD_XRD_VERSION_H
#define CT_CRD_XRD_VERSION_H

#include "manifest/build.h"

typedef enum ct_xrd_form {
    CT_XRD_NAMESPACED,
    CT_XRD_CLUSTER,
    CT_XRD_LEGACY_CLUSTER,
    CT_XRD_CLAIM
} ct_xrd_form;

typedef struct ct_xrd {
    const ct_node *spec;
    ct_xrd_form form;
} ct_xrd;

/* `xrd` is a ct_xrd. */
ct_node *ct_xrd_version(ct_arena *arena, const ct_node *version, const void *xrd);

#endif
