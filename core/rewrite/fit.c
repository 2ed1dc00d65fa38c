#include "rewrite/fit.h"

#include "manifest/emit.h"

int64_t ct_headroom_target(ct_headroom headroom, int64_t limit) {
    return (int64_t)((double)limit * (100 - headroom.percent) / 100) - headroom.bytes;
}

ct_excess ct_goal_excess(const ct_goal *goal, const ct_cost *cost) {
    const ct_excess all[] = {
        {"etcd", cost->etcd_bytes, 0, CT_MAX_ETCD, CT_LIMIT_ETCD},
        {"a request to the API server", cost->request_bytes, 0, CT_MAX_REQUEST, CT_LIMIT_ETCD},
        {"`kubectl apply`", cost->apply_bytes, 0, CT_MAX_APPLY, CT_LIMIT_APPLY},
        {"--max-size", cost->apply_bytes, 0, goal->max_size, 0}};
    for (size_t i = 0; i < CT_LENGTH(all); i++) {
        ct_excess excess = all[i];
        excess.target = ct_headroom_target(goal->headroom, excess.limit);
        if ((excess.kind ? goal->limits & excess.kind : excess.limit > 0) &&
            excess.bytes > excess.target)
            return excess;
    }
    return (ct_excess){0};
}

static bool holds(const ct_goal *goal, const ct_cost *cost) {
    return !ct_goal_excess(goal, cost).name;
}

/* The plan that removes the first `count` units, but for those that are `spared`. */
static ct_plan plan_for(ct_tree *tree, const ct_crd *crd, ct_units units, size_t count,
                        const bool *spared) {
    ct_edits edits = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; !(spared && spared[i]) && j < units.at[i].edits.len; j++)
            CT_PUSH(tree->arena, edits, units.at[i].edits.at[j]);
    return ct_plan_make(tree, crd, edits);
}

static ct_cost cost_for(ct_tree *tree, const ct_crd *crd, ct_units units, size_t count,
                        const bool *spared) {
    ct_arena before = *tree->arena;
    ct_cost cost = plan_for(tree, crd, units, count, spared).cost;
    ct_arena_rewind(tree->arena, &before);
    return cost;
}

static bool is_enough(ct_tree *tree, const ct_crd *crd, ct_units units, size_t count,
                      const ct_goal *goal) {
    ct_cost cost = cost_for(tree, crd, units, count, NULL);
    return holds(goal, &cost);
}

/* The last unit may have freed far more than was needed: gives back what now fits, the most
 * missed first. The sums are upper bounds, and the result is priced exactly all the same. */
static ct_plan give_back(ct_tree *tree, const ct_crd *crd, ct_units units, size_t floor,
                         size_t count, const ct_goal *goal) {
    bool *spared = CT_NEW_ARRAY(tree->arena, bool, count);
    ct_cost cost = cost_for(tree, crd, units, count, NULL);
    for (size_t i = count; i-- > floor;) {
        ct_edits edits = units.at[i].edits;
        int64_t bytes = ct_json_entry_bytes(edits.at[0].node) + 1;
        ct_cost with = cost;
        with.etcd_bytes += bytes;
        with.apply_bytes += bytes * (int64_t)edits.len;
        with.request_bytes += bytes * (int64_t)edits.len;
        spared[i] = holds(goal, &with);
        cost = spared[i] ? with : cost;
    }
    ct_plan fuller = plan_for(tree, crd, units, count, spared);
    return holds(goal, &fuller.cost) ? fuller : plan_for(tree, crd, units, count, NULL);
}

ct_plan ct_fit(ct_tree *tree, const ct_crd *crd, ct_units units, const ct_goal *goal) {
    size_t floor = 0;
    while (floor < units.len && units.at[floor].priority < goal->floor)
        floor++;
    size_t too_few = floor;
    size_t enough = units.len;
    if (is_enough(tree, crd, units, floor, goal))
        return plan_for(tree, crd, units, floor, NULL);
    if (!is_enough(tree, crd, units, enough, goal))
        return plan_for(tree, crd, units, enough, NULL);
    while (enough - too_few > 1) {
        size_t count = too_few + (enough - too_few) / 2;
        if (is_enough(tree, crd, units, count, goal))
            enough = count;
        else
            too_few = count;
    }
    return give_back(tree, crd, units, floor, enough, goal);
}
