#include "rewrite/fit.h"

#include "manifest/emit.h"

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
        ct_overrun excess = all[i];
        excess.target = ct_headroom_target(goal->headroom, excess.limit);
        if ((excess.kind ? goal->limits & excess.kind : excess.limit > 0) &&
            excess.bytes > excess.target)
            return excess;
    }
    return (ct_overrun){0};
}

static bool holds(const ct_goal *goal, const ct_cost *cost) {
    return !ct_goal_overrun(goal, cost).name;
}

/* The plan that removes the first `count` units, but for those that are `spared`. */
static ct_plan plan_for(ct_tree *tree, const ct_crd *crd, ct_units units, size_t count,
                        const bool *spared) {
    ct_edits edits = {0};
    for (size_t i = 0; i < count; i++)
        if (!(spared && spared[i]))
            CT_APPEND(tree->arena, edits, units.at[i].edits);
    return ct_plan_make(tree, crd, edits);
}

static ct_cost cost_for(ct_tree *tree, const ct_crd *crd, ct_units units, size_t count) {
    ct_arena before = *tree->arena;
    ct_cost cost = plan_for(tree, crd, units, count, NULL).cost;
    ct_arena_rewind(tree->arena, &before);
    return cost;
}

/* Adds a unit's bytes, times 1 or -1. They are right but for a comma where a schema is emptied. */
static ct_cost with_unit(ct_cost cost, const ct_unit *unit, int sign) {
    int64_t bytes = sign * (ct_json_entry_bytes(unit->edits.at[0].node) + 1);
    cost.etcd_bytes += bytes;
    cost.apply_bytes += bytes * (int64_t)unit->edits.len;
    cost.request_bytes += bytes * (int64_t)unit->edits.len;
    return cost;
}

/* The last unit may have freed far more than was needed: gives back what now fits, the most
 * missed first. */
static const bool *give_back(ct_arena *arena, ct_units units, size_t floor, size_t count,
                             const ct_goal *goal, ct_cost cost) {
    bool *spared = CT_NEW_ARRAY(arena, bool, count);
    for (size_t i = count; i-- > floor;) {
        ct_cost with = with_unit(cost, &units.at[i], 1);
        spared[i] = holds(goal, &with);
        cost = spared[i] ? with : cost;
    }
    return spared;
}

/* Sums say how many units to try, and only an exact price says that they are enough. */
ct_plan ct_fit(ct_tree *tree, const ct_crd *crd, ct_units units, const ct_goal *goal) {
    size_t floor = 0;
    while (floor < units.len && units.at[floor].priority < goal->floor)
        floor++;
    size_t count = floor;
    ct_cost cost = cost_for(tree, crd, units, count);
    while (count < units.len && !holds(goal, &cost)) {
        while (count < units.len && !holds(goal, &cost))
            cost = with_unit(cost, &units.at[count++], -1);
        cost = cost_for(tree, crd, units, count);
    }
    if (holds(goal, &cost)) {
        ct_plan fuller = plan_for(tree, crd, units, count,
                                  give_back(tree->arena, units, floor, count, goal, cost));
        if (holds(goal, &fuller.cost))
            return fuller;
    }
    return plan_for(tree, crd, units, count, NULL);
}
