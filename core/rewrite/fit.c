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
        overrun.bytes += goal->added_bytes;
        overrun.target = CT_MIN(
            ct_headroom_target(goal->headroom, overrun.limit) + goal->added_bytes, overrun.limit);
        if ((overrun.kind ? goal->limits & overrun.kind : overrun.limit > 0) &&
            overrun.bytes > overrun.target)
            return overrun;
    }
    return (ct_overrun){0};
}

static bool holds(const ct_goal *goal, const ct_cost *cost) {
    return !ct_goal_overrun(goal, cost).name;
}

typedef struct search {
    ct_tree *tree;
    const ct_crd *crd;
    const ct_goal *goal;
    ct_fit_choices choices;
} search;

/* The first so many candidates of each kind, but for the documentation that is `spared`. */
typedef struct selection {
    size_t docs, validation;
    const bool *spared;
} selection;

static ct_edits edits_of(const search *s, selection chosen) {
    ct_edits edits = {.cap = s->choices.given.len};
    for (size_t i = 0; i < chosen.validation; i++)
        edits.cap += s->choices.validation.at[i].edits.len;
    for (size_t i = 0; i < chosen.docs; i++)
        edits.cap += s->choices.docs.at[i].edits.len;
    edits.at = ct_arena_take(s->tree->arena, edits.cap * sizeof(ct_edit));
    CT_APPEND(s->tree->arena, edits, s->choices.given);
    for (size_t i = 0; i < chosen.validation; i++)
        CT_APPEND(s->tree->arena, edits, s->choices.validation.at[i].edits);
    for (size_t i = 0; i < chosen.docs; i++)
        if (!(chosen.spared && chosen.spared[i]))
            CT_APPEND(s->tree->arena, edits, s->choices.docs.at[i].edits);
    return edits;
}

static ct_cost exact_cost(const search *s, selection chosen) {
    ct_arena before = *s->tree->arena;
    ct_cost cost = ct_plan_make(s->tree, s->crd, edits_of(s, chosen)).cost;
    ct_arena_rewind(s->tree->arena, &before);
    return cost;
}

static size_t count_below(ct_candidates candidates, uint64_t floor) {
    size_t count = 0;
    while (count < candidates.len && candidates.at[count].priority < floor)
        count++;
    return count;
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

/* What misses the goal without any documentation and that many candidates of validation. */
static ct_overrun overrun_at(const search *s, size_t validation) {
    ct_cost cost = exact_cost(s, (selection){s->choices.docs.len, validation, NULL});
    return ct_goal_overrun(s->goal, &cost);
}

/* A count above `low`, which is too few, that is enough; or else `high`. A field's saving depends
 * on what has gone within it, so this goes by exact prices alone. */
static size_t halve(const search *s, size_t low, size_t high) {
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(overrun_at(s, middle).name ? &low : &high) = middle;
    }
    return high;
}

/* The greatest count from `low` to `high` at which the candidates' bytes add up to the most. */
static size_t most_saving(ct_candidates candidates, size_t low, size_t high) {
    size_t best = low;
    int64_t since_best = 0;
    for (size_t i = low; i < high; i++) {
        since_best += candidates.at[i].bytes * (int64_t)candidates.at[i].edits.len;
        if (since_best >= 0) {
            best = i + 1;
            since_best = 0;
        }
    }
    return best;
}

static bool is_nearer(ct_overrun a, ct_overrun b) {
    return a.name == b.name && a.bytes < b.bytes;
}

/* If no count is enough, it is the one that comes nearest. That need not be the last: loosening a
 * field can add more than is left within it, and a stub can end the sharing of equal schemas. */
static size_t least_validation(const search *s, size_t low) {
    size_t high = CT_MAX(low, count_below(s->choices.validation, CT_PRIORITY_OF_GROWTH));
    ct_overrun at_low = low == high ? (ct_overrun){0} : overrun_at(s, low);
    if (!at_low.name)
        return low;
    size_t count = halve(s, low, high);
    ct_overrun at_high = count < high ? (ct_overrun){0} : overrun_at(s, high);
    if (!at_high.name)
        return count;
    size_t best = most_saving(s->choices.validation, low, high);
    ct_overrun at_best = best < high ? overrun_at(s, best) : at_high;
    if (!at_best.name)
        return halve(s, low, best);
    if (!is_nearer(at_best, at_high)) {
        best = high;
        at_best = at_high;
    }
    return is_nearer(at_low, at_best) ? low : best;
}

/* A candidate of equal schemas has an edit in each, and only some of those versions may go. */
static bool is_covered(const ct_candidate *candidate) {
    for (size_t i = 0; i < candidate->edits.len; i++) {
        const ct_node *node = candidate->edits.at[i].node;
        if (!ct_is_removed(node) && !ct_marks_overridden(node))
            return false;
    }
    return true;
}

/* Documentation that goes with the validation saves nothing more, and cannot be given back. */
static void drop_covered_docs(search *s, size_t validation) {
    if (!s->choices.docs.len || (!validation && !s->choices.given.len))
        return;
    ct_arena before = *s->tree->arena;
    ct_marks marks = ct_marks_set(
        s->tree,
        ct_plan_make(s->tree, s->crd, edits_of(s, (selection){.validation = validation})).edits);
    ct_candidates *docs = &s->choices.docs;
    CT_FILTER(*docs, i, !is_covered(&docs->at[i]));
    ct_marks_clear(&marks);
    ct_arena_rewind(s->tree->arena, &before);
}

/* Sums say how many candidates to try, and only an exact price says that they are enough. */
static ct_overrun choose_docs(const search *s, selection *chosen) {
    ct_candidates docs = s->choices.docs;
    size_t floor = chosen->docs = count_below(docs, s->goal->floors.docs);
    ct_cost cost = exact_cost(s, *chosen);
    while (chosen->docs < docs.len && !holds(s->goal, &cost)) {
        while (chosen->docs < docs.len && !holds(s->goal, &cost))
            cost = add_bytes(cost, &docs.at[chosen->docs++], -1);
        cost = exact_cost(s, *chosen);
    }
    if (chosen->docs > floor && holds(s->goal, &cost)) {
        chosen->spared = give_back(s->tree->arena, docs, floor, chosen->docs, s->goal, cost);
        ct_cost fuller = exact_cost(s, *chosen);
        chosen->spared = holds(s->goal, &fuller) ? chosen->spared : NULL;
    }
    return ct_goal_overrun(s->goal, &cost);
}

static ct_candidates left_of(ct_candidates candidates, size_t count, const bool *spared) {
    CT_FILTER(candidates, i, i >= count || (spared && spared[i]));
    return candidates;
}

ct_fit ct_fit_search(ct_tree *tree, const ct_crd *crd, ct_fit_choices choices,
                     const ct_goal *goal) {
    search s = {tree, crd, goal, choices};
    drop_covered_docs(&s, 0);
    selection chosen = {count_below(s.choices.docs, goal->floors.docs),
                        count_below(choices.validation, goal->floors.validation), NULL};
    ct_fit fit = {0};
    ct_cost cost = choices.given.len ? exact_cost(&s, (selection){0}) : *crd->cost;
    if (!holds(goal, &cost)) {
        chosen.validation = least_validation(&s, chosen.validation);
        drop_covered_docs(&s, chosen.validation);
        fit.overrun = choose_docs(&s, &chosen);
    }
    fit.edits = edits_of(&s, chosen);
    fit.docs_left = left_of(s.choices.docs, chosen.docs, chosen.spared);
    fit.validation_left = left_of(s.choices.validation, chosen.validation, NULL);
    return fit;
}
