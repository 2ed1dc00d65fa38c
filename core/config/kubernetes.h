/* The version of Kubernetes that `--kubernetes` and the configuration's `kubernetes` name. */
#ifndef CT_CONFIG_KUBERNETES_H
#define CT_CONFIG_KUBERNETES_H

#include "base/arena.h"

typedef struct ct_kubernetes {
    int minor; /* 0 if none is named */
    int patch; /* only Helm cares, for a chart's `kubeVersion` and `.Capabilities` */
} ct_kubernetes;

/* Reads 1.29, v1.29, 1.29.4, 1.29.x or v1.29.4-eks-1. Gives the mistake, to follow the name of the
 * flag or key, or NULL. */
const char *ct_kubernetes_parse(ct_arena *arena, const char *text, ct_kubernetes *version);
const char *ct_kubernetes_show(ct_arena *arena, ct_kubernetes version); /* "1.29", "1.29.4" */

#endif
