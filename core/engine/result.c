#include "engine/result.h"

#include "base/table.h"
#include "usage/usage.h"

void ct_result_free(ct_result *result) {
    ct_archives_free(&result->archives);
    ct_arena_free(&result->arena);
}

bool ct_result_fail_at(ct_result *result, ct_place place, const char *format, ...) {
    CT_FORMAT_TEXT(&result->arena, format);
    CT_PUSH(&result->arena, result->problems, (ct_problem){place, text});
    return false;
}

ct_finding *ct_result_report(ct_result *result, ct_id id, ct_severity severity, ct_place place,
                             const char *format, ...) {
    CT_FORMAT_TEXT(&result->arena, format);
    ct_finding *finding = ct_finding_new(&result->arena, id, severity, place, "%s", text);
    CT_PUSH(&result->arena, result->findings, finding);
    return finding;
}

/* An entry without a rule quiets only the findings of rules. */
static bool is_ignored_by_name(const ct_policy *policy, const ct_finding *finding) {
    for (size_t i = 0; i < policy->ignore.len; i++)
        if (policy->ignore.at[i].rule &&
            ct_ignore_hides(&policy->ignore.at[i], finding->rule, finding->crd))
            return true;
    return false;
}

/* False if the finding is to go. */
static bool obey(const ct_policy *policy, ct_finding *finding) {
    const ct_loaded_rule *own = ct_registry_find(policy->registry, finding->rule);
    if (own->authorship == CT_OF_RULE || own->authorship == CT_OWN_REFUSAL || finding->is_settled ||
        (own->authorship == CT_OWN_ERRORS_REFUSE && finding->severity == CT_ERROR))
        return true;
    policy = ct_policy_for(policy, finding->place.file);
    own = policy->registry->rules.at[own->index];
    /* As with a rule, a finding that is less severe than most of its id is never raised. */
    if (own->has_severity &&
        (finding->severity >= own->rule.severity || own->severity < finding->severity))
        finding->severity = own->severity;
    finding->is_settled = true;
    return own->enabled && !is_ignored_by_name(policy, finding);
}

void ct_result_obey(ct_result *result, const ct_policy *policy) {
    size_t count = result->findings.len;
    CT_FILTER(result->findings, i, obey(policy, result->findings.at[i]));
    result->silenced += count - result->findings.len;
}

void ct_result_warn_unmatched(ct_result *result, const char *what, const ct_fields *fields) {
    for (size_t i = 0; !result->partial && i < fields->len; i++)
        if (!fields->at[i]->matched)
            ct_result_report(result, CT_ID_UNMATCHED, CT_WARNING, (ct_place){0},
                             "%s `%s` matches nothing", what, fields->at[i]->written);
}

static const ct_cost *cost_in(const ct_crd_result *crd, bool after) {
    return after ? &crd->after.cost : &crd->cost;
}

bool ct_crd_is_inactive(const ct_crd_result *crd, bool after) {
    return crd->is_inactive != (after && crd->after.flips_activity);
}

static bool is_larger(const ct_crd_result *a, const ct_crd_result *b, bool after) {
    if (ct_crd_is_inactive(a, after) != ct_crd_is_inactive(b, after))
        return ct_crd_is_inactive(b, after);
    return cost_in(a, after)->apply_bytes > cost_in(b, after)->apply_bytes;
}

static void find_distinct(ct_total *total, ct_arena *arena, ct_crd_results crds, bool after) {
    /* It has room for all from the start, so that the table can point into it. */
    ct_crd_results distinct = {CT_NEW_ARRAY(arena, ct_crd_result *, crds.len), 0, crds.len};
    ct_table by_name = {0};
    size_t copies = 0;
    for (size_t i = 0; i < crds.len; i++) {
        ct_crd_result *crd = crds.at[i];
        if (crd->is_partial || (after ? crd->after.left_out : crd->is_new))
            continue;
        copies++;
        void *none = NULL;
        void **slot =
            crd->name_is_known ? ct_table_put(&by_name, arena, ct_str_of(crd->crd.name)) : &none;
        if (!*slot)
            *slot = (void *)&distinct.at[distinct.len++];
        ct_crd_result **largest = (ct_crd_result **)*slot;
        if (!*largest || is_larger(crd, *largest, after))
            *largest = crd;
    }
    total->distinct = distinct;
    total->copies = copies > distinct.len ? (int64_t)copies : 0;
}

/* The heap of the definitions that stay installed, although no copy of their CRD is kept. */
static int64_t heap_left_behind(ct_arena *arena, ct_crd_results crds, ct_crd_results kept) {
    ct_table counted = {0};
    int64_t heap = 0;
    for (size_t i = 0; i < kept.len; i++)
        ct_table_add(&counted, arena, ct_str_of(kept.at[i]->crd.name));
    for (size_t i = 0; i < crds.len; i++) {
        const ct_crd_result *crd = crds.at[i];
        if (crd->after.left_out && crd->after.cost.heap_bytes && !crd->is_partial &&
            ct_table_add(&counted, arena, ct_str_of(crd->crd.name)))
            heap += crd->after.cost.heap_bytes;
    }
    return heap;
}

ct_total ct_total_of(ct_arena *arena, ct_crd_results crds, bool after) {
    ct_total total = {.is_after = after};
    ct_table groups = {0};
    find_distinct(&total, arena, crds, after);
    for (size_t i = 0; i < total.distinct.len; i++) {
        const ct_crd_result *crd = total.distinct.at[i];
        if (ct_crd_is_inactive(crd, after)) {
            total.inactive_heap_bytes += cost_in(crd, after)->heap_bytes;
            continue;
        }
        ct_cost_add(&total.cost, cost_in(crd, after), 1);
        ct_table_put(&groups, arena, ct_str_of(crd->crd.group));
        total.crds++;
    }
    if (after)
        total.inactive_heap_bytes += heap_left_behind(arena, crds, total.distinct);
    total.cost.heap_bytes += total.inactive_heap_bytes;
    total.groups = (int64_t)groups.len;
    total.rss = ct_memory_rss(total.cost.heap_bytes);
    total.peaks = ct_memory_peaks(ct_total_active_heap(&total), total.inactive_heap_bytes);
    return total;
}

ct_findings ct_result_with_problems(ct_arena *arena, const ct_result *result) {
    ct_findings all = {0};
    for (size_t i = 0; i < result->problems.len; i++)
        CT_PUSH(arena, all,
                ct_finding_new(arena, CT_ID_PROBLEM, CT_ERROR, result->problems.at[i].place, "%s",
                               result->problems.at[i].message));
    CT_APPEND(arena, all, result->findings);
    return all;
}

ct_place ct_place_or_first_crd(const ct_result *result, ct_place place) {
    if (place.file)
        return place;
    return result->crds.len ? result->crds.at[0]->crd.place : (ct_place){.file = "."};
}

ct_set ct_total_as_set(const ct_total *total, bool partial) {
    ct_set set = {.total = &total->cost,
                  .crd_count = (size_t)total->crds,
                  .rss_low = total->rss.low,
                  .rss_high = total->rss.high,
                  .partial = partial};
    for (size_t i = total->distinct.len; i-- > 0;) {
        ct_crd_result *row = total->distinct.at[i];
        if (ct_crd_is_inactive(row, total->is_after))
            continue;
        row->crd.next = set.crds;
        set.crds = &row->crd;
    }
    return set;
}

bool ct_crd_needs_activation(const ct_crd_result *crd) {
    return !crd->after.left_out && !crd->is_partial &&
           !ct_is_provider_config(ct_str_of(crd->crd.kind));
}

ct_change *ct_result_add_change(ct_result *result, ct_change change) {
    CT_PUSH(&result->arena, result->changes, CT_COPY(&result->arena, change));
    return result->changes.at[result->changes.len - 1];
}
