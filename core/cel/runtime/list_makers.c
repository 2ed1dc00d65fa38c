/* The functions of Kubernetes 1.35 that make a new list. */
#include "cel/runtime/equality.h"
#include "cel/runtime/order.h"

#include <math.h>

/* Go sorts so many items by insertion, which keeps the order of equal ones. */
enum { MOST_SORTED_STABLY = 12 };

static ct_cel_value range(const ct_cel_args *args) {
    ct_cel_run *run = args->run;
    int64_t count = args->at[0].integer;
    if (count < 0 && run->kubernetes >= 37)
        return ct_cel_error("`lists.range` is given a negative size");
    ct_cel_value list = ct_cel_empty(CT_CEL_LIST);
    /* Each item costs 1, so there is no need to make a list that ends the run. */
    if (count > 0 && (uint64_t)count > run->cost_limit) {
        run->cost += run->cost_limit + 1;
        return list;
    }
    for (int64_t i = 0; i < count; i++)
        if (!ct_cel_add(run, &list, ct_cel_int(i)))
            return ct_cel_exhausted();
    return list;
}

/* `count` items of the receiver, from `first` on in steps of 1 or -1. */
static ct_cel_value take(const ct_cel_args *args, int64_t first, int64_t count, int step) {
    ct_cel_value list = ct_cel_empty(CT_CEL_LIST);
    list.is_unordered = args->at[0].is_unordered;
    for (int64_t i = 0; i < count; i++)
        if (!ct_cel_add(args->run, &list,
                        ct_cel_item(args->run, args->at[0], (size_t)(first + i * step))))
            return ct_cel_exhausted();
    return list;
}

static ct_cel_value slice(const ct_cel_args *args) {
    int64_t start = args->at[1].integer;
    int64_t end = args->at[2].integer;
    int64_t count = (int64_t)ct_cel_count(args->at[0]);
    if (start < 0 || start > end || end > count)
        return ct_cel_error("a slice is out of bounds");
    if (start < end && end - start < count && ct_cel_lacks_order(args->run, args->at[0]))
        return ct_cel_unordered();
    return take(args, start, end - start, 1);
}

static ct_cel_value reverse(const ct_cel_args *args) {
    int64_t count = (int64_t)ct_cel_count(args->at[0]);
    return take(args, count - 1, count, -1);
}

static ct_cel_value add_flattened(ct_cel_run *run, ct_cel_value flat, ct_cel_value list,
                                  int64_t depth) {
    flat.is_unordered |= ct_cel_lacks_order(run, list);
    for (size_t i = 0; i < ct_cel_count(list) && !ct_cel_has_failed(flat); i++) {
        ct_cel_value item = ct_cel_item(run, list, i);
        if (depth && item.kind == CT_CEL_UNSURE)
            return item;
        if (!ct_cel_spend(run, 4, 0))
            return ct_cel_exhausted();
        if (depth && item.kind == CT_CEL_LIST)
            flat = add_flattened(run, flat, item, depth - 1);
        else if (!ct_cel_add(run, &flat, item))
            return ct_cel_exhausted();
    }
    return flat;
}

static ct_cel_value flatten(const ct_cel_args *args) {
    int64_t depth = args->count == 2 ? args->at[1].integer : 1;
    if (depth < 0)
        return ct_cel_error("`flatten` is given a negative depth");
    return add_flattened(args->run, ct_cel_empty(CT_CEL_LIST), args->at[0], depth);
}

static ct_cel_value distinct(const ct_cel_args *args) {
    ct_cel_run *run = args->run;
    uint64_t count = ct_cel_count(args->at[0]);
    /* The price of all pairs ends the run, whatever the result. */
    if (!count || count * count > run->cost_limit)
        return args->at[0];
    ct_cel_value list = ct_cel_empty(CT_CEL_LIST);
    list.is_unordered = args->at[0].is_unordered;
    for (size_t i = 0; i < count; i++) {
        ct_cel_value item = ct_cel_item(run, args->at[0], i);
        ct_cel_value same = ct_cel_bool(false);
        for (size_t k = 0; k < list.count && !ct_cel_is(same, true); k++) {
            same = ct_cel_equal_strictly(run, item, list.items[k]);
            if (same.kind == CT_CEL_UNSURE)
                return same;
        }
        if (!ct_cel_is(same, true) && !ct_cel_add(run, &list, item))
            return ct_cel_exhausted();
    }
    return list;
}

typedef struct ranked {
    ct_cel_value key;
    size_t position;
} ranked;

static int compare_ranked(const void *left, const void *right) {
    const ranked *a = left;
    const ranked *b = right;
    ct_cel_ordering order = ct_cel_order(a->key, b->key);
    return order != CT_CEL_SAME ? (int)order : CT_ORDER(a->position, b->position);
}

/* Fills `ranks`. Gives a bool, or why the keys cannot be sorted. */
static ct_cel_value read_keys(ct_cel_run *run, ct_cel_value keys, ranked *ranks) {
    for (size_t i = 0; i < ct_cel_count(keys); i++) {
        ct_cel_value key = ct_cel_item(run, keys, i);
        ranks[i] = (ranked){key, i};
        if (!ct_cel_spend(run, 64 + (ct_cel_is_text(key) ? key.text.len : 0), 0))
            return ct_cel_exhausted();
        if (ct_cel_has_failed(key))
            return key;
        if (key.kind == CT_CEL_DOUBLE && isnan(key.real))
            return ct_cel_unsure("it sorts a list that has NaN");
        if (key.kind != ranks[0].key.kind || ct_cel_order(key, key) != CT_CEL_SAME)
            return ct_cel_error("a list cannot be sorted, for its items are not all of one type");
    }
    return ct_cel_bool(true);
}

/* The keys are the last operand, so for sort() they are the items. */
static ct_cel_value sort(const ct_cel_args *args) {
    ct_cel_run *run = args->run;
    ct_cel_value keys = args->at[args->count - 1];
    size_t count = ct_cel_count(keys);
    if (!count)
        return args->at[0];
    if (!ct_cel_spend(run, 0, count * sizeof(ranked)))
        return ct_cel_exhausted();
    ranked *ranks = CT_NEW_ARRAY(args->arena, ranked, count);
    ct_cel_value sortable = read_keys(run, keys, ranks);
    if (ct_cel_has_failed(sortable))
        return sortable;
    ct_sort(ranks, count, sizeof *ranks, compare_ranked);
    bool ties_go_anywhere = args->count == 2 && (count > MOST_SORTED_STABLY || keys.is_unordered);
    ct_cel_value list = ct_cel_empty(CT_CEL_LIST);
    for (size_t i = 0; i < count; i++) {
        list.is_unordered |=
            ties_go_anywhere && i && ct_cel_order(ranks[i - 1].key, ranks[i].key) == CT_CEL_SAME;
        if (!ct_cel_add(run, &list, ct_cel_item(run, args->at[0], ranks[i].position)))
            return ct_cel_exhausted();
    }
    return list;
}

const ct_cel_binding ct_cel_list_makers[] = {{"lists.range", range, 0}, {"slice", slice, 0},
                                             {"reverse", reverse, 0},   {"flatten", flatten, 0},
                                             {"distinct", distinct, 0}, {"sort", sort, 0},
                                             {"sortBy", sort, 0},       {0}};
