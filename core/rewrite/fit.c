#include "rewrite/fit.h"

int64_t ct_headroom_target(ct_headroom headroom, int64_t limit) {
    return (int64_t)((double)limit * (100 - headroom.percent) / 100) - headroom.bytes;
}

ct_overrun ct_goal_overrun(const ct_goal *goal, const ct_cost *cost) {
    const ct_overrun all[] = {
        {"etcd", cost->etcd_bytes, 0, CT_MAX_ETCD, CT_LIMIT_ETCD},
        {"a request to the API server", cost->request_bytes, 0, CT_MAX_REQUEST, CT_LIMIT_ETCD},
        {"`kubectl apply`", cost->apply_bytes, 0, CT_MAX_APPLY, CT_LIMIT_APPLY},
        {"--max-size", cost->apply_bytes, 0, goal->max_size, 0}};
    for (size_t i = 0; i < CT_LENGTH(all); i++) {
        ct_overrun overrun = all[i];
        overrun.target = ct_headroom_target(goal->headroom, overrun.limit);
        if ((overrun.kind ? goal->limits & overrun.kind : overrun.limit > 0) &&
            overrun.bytes > overrun.target)
            return overrun;
    }
    return (ct_overrun){0};
}

static bool holds(const ct_goal *goal, const ct_cost *cost) {
    return !ct_goal_overrun(goal, cost).name;
}

/* The edits of the first `count` candidates, but for those that are `spared`. */
static ct_edits edits_of(ct_arena *arena, ct_candidates candidates, size_t count,
                         const bool *spared) {
    ct_edits edits = {0};
    for (size_t i = 0; i < count; i++)
        if (!(spared && spared[i]))
            CT_APPEND(arena, edits, candidates.at[i].edits);
    return edits;
}

static ct_cost exact_cost(ct_tree *tree, const ct_crd *crd, ct_candidates candidates, size_t count,
                          const bool *spared) {
    ct_arena before = *tree->arena;
    ct_cost cost = ct_plan_make(tree, crd, edits_of(tree->arena, candidates, count, spared)).cost;
    ct_arena_rewind(tree->arena, &before);
    return cost;
}

/* Adds a candidate's bytes, times 1 or -1. They are right but for a comma where a schema is
 * emptied. */
static ct_cost add_bytes(ct_cost cost, const ct_candidate *candidate, int sign) {
    int64_t bytes = sign * candidate->bytes;
    cost.etcd_bytes += bytes;
    cost.apply_bytes += bytes * (int64_t)candidate->edits.len;
    cost.request_bytes += bytes * (int64_t)candidate->edits.len;
    return cost;
}

/* The last candidate may have freed far more than was needed: spares those that now fit, the most
 * missed first. */
static const bool *give_back(ct_arena *arena, ct_candidates candidates, size_t floor, size_t count,
                             const ct_goal *goal, ct_cost cost) {
    bool *spared = CT_NEW_ARRAY(arena, bool, count);
    for (size_t i = count; i-- > floor;) {
        ct_cost with = add_bytes(cost, &candidates.at[i], 1);
        spared[i] = holds(goal, &with);
        cost = spared[i] ? with : cost;
    }
    return spared;
}

/* Sums say how many candidates to try, and only an exact price says that they are enough. */
ct_fit ct_fit_search(ct_tree *tree, const ct_crd *crd, ct_candidates candidates,
                     const ct_goal *goal) {
    size_t floor = 0;
    while (floor < candidates.len && candidates.at[floor].priority < goal->floor)
        floor++;
    size_t count = floor;
    ct_cost cost = exact_cost(tree, crd, candidates, count, NULL);
    while (count < candidates.len && !holds(goal, &cost)) {
        while (count < candidates.len && !holds(goal, &cost))
            cost = add_bytes(cost, &candidates.at[count++], -1);
        cost = exact_cost(tree, crd, candidates, count, NULL);
    }
    const bool *spared = NULL;
    if (count > floor && holds(goal, &cost)) {
        spared = give_back(tree->arena, candidates, floor, count, goal, cost);
        ct_cost fuller = exact_cost(tree, crd, candidates, count, spared);
        spared = holds(goal, &fuller) ? spared : NULL;
    }
    return (ct_fit){edits_of(tree->arena, candidates, count, spared), ct_goal_overrun(goal, &cost)};
}
