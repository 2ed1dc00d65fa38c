/* A CRD that was read back from a cluster differs from its manifest in what the API server adds,
 * fills in and leaves out. None of that is a change. */
#ifndef CT_COMPARE_LIVE_H
#define CT_COMPARE_LIVE_H

#include "manifest/node.h"

/* Whether a server wrote it. */
bool ct_crd_is_live(const ct_node *crd);
/* Flags CT_NODE_NO_OP each entry that says nothing about how the server will store the CRD. For
 * both sides of a comparison. */
void ct_live_mark(ct_arena *arena, const ct_node *crd);
/* Whether two values of a schema's keyword are one number to the server, which holds bounds as
 * 64-bit floats. */
bool ct_live_same_bound(const ct_node *a, const ct_node *b);

#endif
