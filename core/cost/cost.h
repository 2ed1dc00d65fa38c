/* What one CRD costs. Pure functions of its model. */
#ifndef CT_COST_COST_H
#define CT_COST_COST_H

#include "cost/memory.h"
#include "crd/model.h"

/* All but `source_bytes`, which is the caller's to know. */
ct_cost ct_cost_of(ct_arena *arena, const ct_crd *crd);
/* What edits take out of the documentation of one version's schema. */
typedef struct ct_doc_saving {
    int64_t json_bytes, description_bytes, hidden_description_bytes;
} ct_doc_saving;

/* The CRD's `cost`, less one saving for each version. That is exact if the server stores each
 * version's schema apart and whole, both before and after. */
ct_cost ct_cost_less_docs(const ct_crd *crd, const ct_doc_saving *savings);
/* Adds `term`, times 1 or -1. Each CRD has its own CEL budget, so a sum has the dearest cost. */
void ct_cost_add(ct_cost *sum, const ct_cost *term, int sign);

/* The heap that `object` takes as one of Crossplane's definitions, active or not. */
int64_t ct_cost_definition_heap(const ct_node *object);

/* What the memory model needs to know of one version. */
ct_schema_totals ct_cost_totals(const ct_version *version);
void ct_totals_add(ct_schema_totals *sum, ct_schema_totals term);
/* Both give a `cel_cost`, which may be CT_CEL_UNPRICED. */
int64_t ct_cost_cel(const ct_version *version);
int64_t ct_cost_dearer(int64_t a, int64_t b);
int64_t ct_cost_apply_bytes(const ct_crd *crd);
int64_t ct_cost_etcd_bytes(ct_arena *arena, const ct_crd *crd);

#endif
