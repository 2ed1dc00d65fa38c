/* Removes the least missed documentation of a CRD, and then validation, until its limits hold. */
#ifndef CT_REWRITE_FIT_H
#define CT_REWRITE_FIT_H

#include "rewrite/validation.h"

enum { CT_DEFAULT_HEADROOM = 2 }; /* percent */

typedef struct ct_headroom {
    double percent;
    int64_t bytes;
} ct_headroom;

/* What is left of a limit. */
int64_t ct_headroom_target(ct_headroom headroom, int64_t limit);

/* The candidates whose priority is below these go in any case. One pair for all CRDs is how a whole
 * package, or the whole set, is fitted. */
typedef struct ct_floors {
    uint64_t docs, validation;
} ct_floors;

typedef struct ct_goal {
    unsigned limits;  /* of these, CT_LIMIT_APPLY and CT_LIMIT_ETCD bind one CRD */
    int64_t max_size; /* a cap on apply_bytes, or 0 */
    ct_headroom headroom;
    ct_floors floors;
    int64_t added_bytes; /* the most that the CRD gains when it is written; may use the headroom */
} ct_goal;

/* A limit that a CRD passes, headroom counted. `name` is NULL if there is none. */
typedef struct ct_overrun {
    const char *name;
    int64_t bytes, target, limit;
    unsigned kind; /* CT_LIMIT_*, or 0 for `max_size` */
} ct_overrun;

ct_overrun ct_goal_overrun(const ct_goal *goal, const ct_cost *cost);

typedef struct ct_fit_choices {
    ct_candidates docs, validation;
    ct_edits given; /* these are made in any case */
} ct_fit_choices;

typedef struct ct_fit {
    ct_edits edits;
    ct_overrun overrun; /* if even all candidates are not enough */
    ct_candidates docs_left, validation_left;
} ct_fit;

/* The shortest run of validation that meets the goal once all documentation is gone; then the
 * shortest run of documentation, less what fits again after it. It reuses the choices' memory. */
ct_fit ct_fit_search(ct_tree *tree, const ct_crd *crd, ct_fit_choices choices, const ct_goal *goal);

#endif
