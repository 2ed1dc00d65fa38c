/* The entries of a CRD that the API server stores the same without. */
#ifndef CT_CRD_NO_OP_H
#define CT_CRD_NO_OP_H

#include "crd/model.h"

typedef CT_VEC(const ct_node *) ct_nodes;

/* Lists them, and flags each CT_NODE_NO_OP. */
ct_nodes ct_crd_find_no_ops(ct_arena *arena, const ct_crd *crd);

#endif
