#include "engine/commands/select_audit.h"

#include "base/units.h"

/* The CRDs that one finding is about. */
typedef struct batch {
    const ct_watch *watch;
    ct_crd_results crds;
} batch;

ct_crd_results ct_select_unused(ct_arena *arena, const ct_result *result) {
    ct_table kept = {0};
    for (size_t i = 0; i < result->crds.len; i++) {
        ct_crd_result *row = result->crds.at[i];
        if (!row->after.left_out && !row->is_partial)
            *ct_table_put(&kept, arena, ct_str_of(row->crd.name)) = row;
    }
    ct_crd_results unused = {0};
    for (size_t i = 0; i < result->total.distinct.len; i++) {
        ct_crd_result *row = result->total.distinct.at[i];
        if (!ct_table_get(&kept, ct_str_of(row->crd.name)))
            CT_PUSH(arena, unused, row);
    }
    return unused;
}

void ct_select_spare_operators(ct_result *result, const ct_usage *usage) {
    ct_arena *arena = &result->arena;
    if (usage->metrics.len)
        return;
    ct_table groups = {0}; /* to the place that installs the operator */
    for (size_t i = 0; i < result->crds.len; i++) {
        const ct_summary *crd = &result->crds.at[i]->crd;
        const ct_place *place = ct_operators_find(arena, &usage->operators, crd);
        if (place)
            *ct_table_put(&groups, arena, ct_str_of(crd->group)) = (void *)place;
    }
    for (size_t i = 0; i < result->crds.len; i++) {
        ct_crd_result *row = result->crds.at[i];
        const ct_place *place = ct_table_get(&groups, ct_str_of(row->crd.group));
        const ct_watch *watch = ct_watches_find(&usage->watches, ct_str_of(row->crd.name));
        place = !place && ct_watch_may_run(watch) ? &watch->place : place;
        if (place && row->after.left_out)
            row->after = (ct_crd_outcome){
                .cost = row->cost, .kept_for = {"its operator may be installed", .place = *place}};
    }
    result->total_after = ct_total_of(arena, result->crds, true);
}

static const char *show_names(ct_arena *arena, ct_crd_results crds) {
    ct_strvec names = {0};
    for (size_t i = 0; i < crds.len; i++)
        CT_PUSH(arena, names, crds.at[i]->crd.name);
    return ct_show_list(arena, names, 3);
}

static void warn_of_watch(ct_result *result, const batch *b) {
    const ct_watch *watch = b->watch;
    ct_crd_results crds = b->crds;
    ct_arena *arena = &result->arena;
    ct_finding *finding =
        ct_result_report(result, CT_ID_WATCHED, CT_WARNING, watch->place,
                         "%s may list or watch %s, which %s left out", watch->role,
                         show_names(arena, crds), crds.len == 1 ? "is" : "are");
    finding->crd = crds.len == 1 ? crds.at[0]->crd.name : NULL;
    ct_finding_advise(
        arena, finding,
        "a controller can fail without a CRD that it watches; if one has this role, keep the CRD with --match");
}

/* A rule for a whole group gets one finding, however many CRDs it covers. */
static void warn_of_watches(ct_result *result, const ct_usage *usage, ct_crd_results unused) {
    ct_arena *arena = &result->arena;
    ct_table batches = {0};
    for (size_t i = 0; i < unused.len; i++) {
        const ct_watch *watch = ct_watches_find(&usage->watches, ct_str_of(unused.at[i]->crd.name));
        if (!watch)
            continue;
        const void *owner = watch->is_wildcard ? (const void *)watch->role : unused.at[i];
        batch *own = CT_ENTRY(&batches, arena, CT_BYTES(owner), batch);
        own->watch = own->watch ? own->watch : watch;
        CT_PUSH(arena, own->crds, unused.at[i]);
    }
    for (size_t i = 0; i < batches.entries.len; i++)
        warn_of_watch(result, batches.entries.at[i]);
}

static void warn_of_unknown_counts(ct_result *result) {
    ct_arena *arena = &result->arena;
    ct_crd_results unknown = {0};
    for (size_t i = 0; i < result->total.distinct.len; i++)
        if (result->total.distinct.at[i]->after.kept_for.is_uncounted)
            CT_PUSH(arena, unknown, result->total.distinct.at[i]);
    if (!unknown.len)
        return;
    ct_finding *finding = ct_result_report(
        result, CT_ID_UNKNOWN_COUNT, CT_WARNING, unknown.at[0]->after.kept_for.place,
        "the count of objects is unknown for %s, so %s kept", show_names(arena, unknown),
        unknown.len == 1 ? "it is" : "they are");
    ct_finding_advise(
        arena, finding,
        "a server counts a kind once something has asked for it: `kubectl get` it, and save the metrics again two minutes later");
}

static void report_saving(ct_result *result, const ct_usage *usage, ct_crd_results unused) {
    ct_arena *arena = &result->arena;
    int64_t heap_bytes = ct_total_of(arena, unused, false).cost.heap_bytes -
                         ct_total_of(arena, unused, true).cost.heap_bytes;
    ct_finding *finding = ct_result_report(
        result, CT_ID_UNUSED, CT_NOTE, (ct_place){0},
        "%s %s unused; without %s, each API server would free ~%s of heap",
        ct_show_count(arena, (int64_t)unused.len, "CRD"), unused.len == 1 ? "is" : "are",
        unused.len == 1 ? "it" : "them", ct_show_bytes(arena, heap_bytes));
    if (result->accepted_unseen.len)
        ct_finding_detail(arena, finding, "the files that `ignore` accepts may use some of them");
    if (!usage->metrics.len)
        ct_finding_detail(
            arena, finding,
            "objects that controllers make are in no manifest; a cluster's metrics under --used-by count them");
    ct_finding_detail(
        arena, finding,
        "deleting a CRD deletes its objects, so first check with `kubectl get -A` that it still has none");
}

void ct_select_audit(const ct_options *options, ct_result *result, const ct_usage *usage) {
    ct_crd_results unused = ct_select_unused(&result->arena, result);
    warn_of_watches(result, usage, unused);
    warn_of_unknown_counts(result);
    if (options->select.lists_unused && unused.len && !result->is_withheld)
        report_saving(result, usage, unused);
}
