/* Crossplane's definitions, and the CRDs that it generates from them. */
#ifndef CT_CRD_DEFINITION_H
#define CT_CRD_DEFINITION_H

#include "manifest/objects.h"

typedef enum ct_definition {
    CT_NO_DEFINITION,
    CT_COMPOSITE_DEFINITION, /* CompositeResourceDefinition, or XRD */
    CT_MANAGED_DEFINITION    /* ManagedResourceDefinition */
} ct_definition;

/* A kustomize patch of one, which has no group or no names, is none. */
ct_definition ct_definition_of(const ct_object *object);
/* Whether Crossplane waits with the CRD until something activates the definition. */
bool ct_definition_is_inactive(const ct_object *object);

/* The CRD, as a built tree (see manifest/build.h). */
const ct_node *ct_definition_crd(ct_arena *arena, const ct_object *object);
/* That of an XRD's claim, or NULL if it offers none. */
const ct_node *ct_definition_claim_crd(ct_arena *arena, const ct_object *object);

#endif
