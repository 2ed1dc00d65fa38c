/* From the edits proposed for one CRD to those that can be made together, and what they leave.
 * Such a plan tells the cost after the edits; only a checked plan (checked_plan.h) can be carried
 * out. Everything is in the tree's arena. Nothing in the tree comes to point at a plan's memory, so
 * the arena may be rewound over it. */
#ifndef CT_REWRITE_PLAN_H
#define CT_REWRITE_PLAN_H

#include "cost/cost.h"
#include "rewrite/marks.h"

/* Something that stays although it was asked for, and why. */
typedef struct ct_skipped_edits {
    const ct_node *node;
    const char *reason;
    size_t count;
} ct_skipped_edits;

typedef struct ct_plan {
    ct_edits edits;
    const ct_crd *built; /* what they leave, if pricing had to build it: see ct_plan_after() */
    ct_cost cost;        /* after; `source_bytes` is as before */
    CT_VEC(ct_skipped_edits) held; /* one for each reason */
    const char *refusal;           /* if set, there are no edits */
    const ct_node *refused;
    bool equal_schemas; /* after */
    bool changes_behaviour;
    bool changes_schemas; /* in more than documentation: that, or a loosening */
    bool removes_crd;     /* then nothing is left, and `cost` is zero */
} ct_plan;

/* Documentation that cannot go is held back; any other edit that cannot be made refuses the plan.
 * `crd->cost` must be set. */
ct_plan ct_plan_make(ct_tree *tree, const ct_crd *crd, ct_edits proposed);
/* Empties the plan, and records why. */
void ct_plan_refuse(ct_plan *plan, const ct_crd *crd, const ct_node *node, const char *why);

/* Equal for the same place in the schemas of two versions. */
uint64_t ct_twin_key(const ct_crd *crd, const ct_node *node);

#endif
