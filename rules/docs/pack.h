/* The `docs` pack: documentation that costs more than it tells. Its rules share one walk, which
 * tells whether a node is in `status` or in a Kubernetes type. Nothing here keeps state. */
#ifndef CT_RULES_DOCS_PACK_H
#define CT_RULES_DOCS_PACK_H

#include "common.h"

extern const ct_rule ct_docs_bloat, ct_docs_repeated, ct_docs_embedded_type, ct_docs_unpublished;

/* Where a schema node lies. */
typedef struct ct_docs_location {
    const ct_schema *embedding; /* the outermost Kubernetes type that it is a part of, or NULL */
    const ct_kube_type *type;   /* of `embedding` */
    bool in_status;
} ct_docs_location;

typedef void ct_docs_visit(void *context, const ct_schema *schema,
                           const ct_docs_location *location);

/* Visits the version's nodes, parents first, but for subtrees that have no documentation. */
void ct_docs_walk(const ct_host *h, const ct_version *version, ct_docs_visit *visit, void *context);

/* Whether a rule with the option `min-size` can pass over the CRD, which has less documentation. */
bool ct_docs_are_too_few(const ct_host *h, ct_run *run, const ct_crd *crd);

/* Proposes to remove one keyword, which may be NULL, or all of a node's. Gives their JSON size,
 * less what the user keeps: no finding should ask for that to go. */
int64_t ct_docs_remove(const ct_host *h, ct_run *run, const ct_node *keyword, int rank);
int64_t ct_docs_remove_all(const ct_host *h, ct_run *run, const ct_schema *schema, int rank);

/* Whether the version's documentation has to be treated as though clients could read it. */
bool ct_docs_are_served(const ct_version *version);
/* Whether the server publishes a description of its own for the node. */
bool ct_docs_are_replaced(const ct_schema *schema);

#endif
