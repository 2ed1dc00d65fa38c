/* Kubernetes' own types, such as PodSpec, where a CRD has a copy of one. */
#ifndef CT_SCHEMA_KUBE_TYPE_H
#define CT_SCHEMA_KUBE_TYPE_H

#include "manifest/node.h"

/* The type whose fields those are, or NULL. It takes NULL. */
const ct_kube_type *ct_kube_type_of(const ct_node *properties);

#endif
