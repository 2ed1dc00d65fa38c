/* Removes the least missed documentation of a CRD until its limits hold. */
#ifndef CT_REWRITE_FIT_H
#define CT_REWRITE_FIT_H

#include "rewrite/plan.h"

enum { CT_USUAL_HEADROOM = 2 }; /* percent */

typedef struct ct_headroom {
    double percent;
    int64_t bytes;
} ct_headroom;

/* What is left of a limit. */
int64_t ct_headroom_target(ct_headroom headroom, int64_t limit);

typedef struct ct_goal {
    unsigned limits;  /* of these, CT_LIMIT_APPLY and CT_LIMIT_ETCD bind one CRD */
    int64_t max_size; /* a cap on apply_bytes, or 0 */
    ct_headroom headroom;
    /* Documentation whose priority is below this goes in any case. One floor for all CRDs is how a
     * whole package is fitted. */
    uint64_t floor;
} ct_goal;

/* A limit that a CRD passes, headroom counted. `name` is NULL if there is none. */
typedef struct ct_overrun {
    const char *name;
    int64_t bytes, target, limit;
    unsigned kind; /* CT_LIMIT_*, or 0 for `max_size` */
} ct_overrun;

ct_overrun ct_goal_overrun(const ct_goal *goal, const ct_cost *cost);

/* Edits that go together, and how late. */
typedef struct ct_unit {
    uint64_t priority; /* the lowest goes first; comparable between CRDs */
    ct_edits edits;
} ct_unit;

typedef CT_VEC(ct_unit) ct_units;

/* All that fit may remove, in order. `hints` are the rules' edits, whose ranks count. */
ct_units ct_fit_units(ct_tree *tree, const ct_crd *crd, ct_edits hints);
/* If even all of the units are not enough, that is the plan: ct_goal_overrun() tells. */
ct_plan ct_fit(ct_tree *tree, const ct_crd *crd, ct_units units, const ct_goal *goal);

#endif
