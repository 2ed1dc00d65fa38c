/* `diff`: classifies each change between two sets of CRDs, and weighs it against what is in use. */
#include "engine/commands/commands.h"

#include "base/units.h"
#include "diff/fold.h"
#include "diff/impact.h"
#include "engine/commands/diff_capabilities.h"
#include "engine/commands/diff_kustomizations.h"
#include "engine/commands/diff_objects.h"
#include "engine/commands/diff_pairs.h"
#include "engine/commands/diff_releases.h"
#include "engine/commands/diff_rendered.h"
#include "engine/commands/new_limits.h"
#include "engine/inputs/evidence.h"
#include "engine/inputs/saved.h"
#include "engine/objects/catalog.h"
#include "engine/unseen.h"

/* Gives the names of the CRDs that may be in use. */
static const ct_table *weigh_usage(ct_result *result, const ct_usage *usage) {
    ct_arena *arena = &result->arena;
    ct_table used = {0};
    for (size_t i = 0; i < result->changes.len; i++) {
        ct_change *change = result->changes.at[i];
        if (change->class_ >= CT_CHANGE_RISKY)
            ct_impact_judge(usage, change);
        if (change->impact == CT_IMPACT_SEEN)
            ct_table_add(&used, arena, ct_str_of(change->crd->name));
    }
    for (size_t i = 0; i < result->crds.len; i++) {
        ct_change whole = {.crd = &result->crds.at[i]->crd, .is_refusal = true};
        ct_impact_judge(usage, &whole);
        if (whole.impact != CT_IMPACT_NONE)
            ct_table_add(&used, arena, ct_str_of(whole.crd->name));
    }
    if (!used.len)
        ct_result_report(result, CT_ID_UNMATCHED, CT_WARNING, (ct_place){0},
                         "nothing under --used-by uses any of these CRDs");
    return CT_COPY(arena, used);
}

/* Names the blind spots that keep changes from being lowered to notes. */
static void withhold(const ct_options *options, ct_result *result, ct_usage *usage) {
    int64_t count = 0;
    for (size_t i = 0; i < result->changes.len; i++) {
        const ct_change *change = result->changes.at[i];
        if (!change->is_unseen || change->is_accepted)
            continue;
        ct_evidence_record_unseen(result, usage, ct_impact_question(usage, change));
        count++;
    }
    /* The changes themselves fail the run. */
    ct_unseen_withhold(options, result, CT_UNSEEN_USE, CT_WARNING,
                       ct_arena_printf(&result->arena, "%s may touch what is in use",
                                       ct_show_count(&result->arena, count, "change")));
}

/* Marks the changes that become findings, and those that `ignore` accepts. A file of OLD may lie
 * anywhere, so it also goes by the path that it would have in NEW, and by its path within OLD. */
static void apply_policy(const ct_options *options, const ct_inputs *old, ct_result *result) {
    const ct_policy *policy = &options->settings->policy;
    ct_arena *arena = &result->arena;
    ct_table of_old = {0};
    for (size_t i = 0; policy->for_file && i < old->files.len; i++)
        *ct_table_put(&of_old, arena, ct_str_of(old->files.at[i].path)) = &old->files.at[i];
    for (size_t i = 0; i < result->changes.len; i++) {
        ct_change *change = result->changes.at[i];
        const ct_registry *registry = ct_policy_for(policy, change->place.file)->registry;
        change->is_reported =
            change->class_ >= CT_CHANGE_RISKY ||
            ct_registry_find(registry, ct_change_rules[change->kind])->has_own_severity;
        if (!change->is_reported)
            continue;
        const ct_input *input = ct_table_get(&of_old, ct_str_of(change->place.file));
        const char *paths[] = {
            change->place.file,
            input ? ct_path_join(arena, options->input.paths.at[1], input->route.relative) : NULL,
            input ? ct_arena_printf(arena, "./%s", input->route.relative) : NULL};
        for (size_t j = 0; j < (input ? CT_LENGTH(paths) : 1); j++)
            change->is_accepted |= ct_policy_accepts(ct_policy_for(policy, paths[j]), change);
        result->accepted += change->is_accepted;
    }
}

static int worst_first(const void *a, const void *b) {
    const ct_change *x = *(ct_change *const *)a;
    const ct_change *y = *(ct_change *const *)b;
    int order = CT_ORDER(y->class_, x->class_);
    return order ? order : CT_ORDER(ct_change_rank(x), ct_change_rank(y));
}

static void add_each(ct_result *result, ct_unseen_list list, ct_change change) {
    for (size_t i = 0; i < list.len; i++) {
        change.what = list.at[i].what;
        change.place = list.at[i].place;
        ct_result_add_change(result, change);
    }
}

static void check_sides(ct_result *result, const ct_sides *sides) {
    const ct_inputs *old = &sides->old.inputs;
    if (result->problems.len)
        return;
    /* That is what a failed `git archive` or `kubectl get` leaves, and all would pass as new. */
    if (old->files.len == 1 && old->files.at[0].named && !sides->old.objects.items.len)
        ct_result_fail_at(result, (ct_place){.file = old->files.at[0].path},
                          "OLD holds no object, so nothing was compared");
    else if (!result->crds.len && !result->changes.len)
        ct_result_fail(result,
                       "neither OLD nor NEW holds a CRD that can be read, so nothing was compared");
    else if (!sides->old.crds.len && sides->now.crds.len)
        ct_result_report(result, CT_ID_UNMATCHED, CT_NOTE, (ct_place){0},
                         "OLD holds no CRD, so each one counts as new");
}

bool ct_run_diff(const ct_options *options, ct_result *result) {
    ct_arena *arena = &result->arena;
    if (options->input.paths.len != 2)
        return ct_result_fail(result, "diff takes two paths: OLD and NEW");
    ct_strvec paths = {0};
    CT_APPEND(arena, paths, options->input.paths);
    CT_APPEND(arena, paths, options->used_by);
    CT_APPEND(arena, paths, options->saved);
    CT_FILTER(paths, i, strcmp(paths.at[i], "-") == 0);
    if (paths.len > 1)
        return ct_result_fail(result, "standard input can be read only once");
    ct_usage usage = {.wants_fields = true, .takes_charts_as_printed = true};
    ct_saved saved = {.usage = &usage};
    if (!ct_saved_read(options, result, &saved))
        return false;
    ct_sides *sides =
        ct_sides_read(options, result,
                      &(ct_sides_request){.needs.new_side = options->input.paths.at[1],
                                          .needs.builds = CT_BUILD_CRDS,
                                          .scrutiny = CT_EVERY_DETAIL,
                                          .renders = options->input.render,
                                          .history = &saved.history});
    if (!sides)
        return false;
    ct_findings new_limits = ct_diff_pairs(result, sides, &saved.history);
    ct_diff_releases(options, result, sides);
    /* No release can be made of such a chart, whatever uses its CRDs. */
    add_each(
        result, ct_side_new_faults(&sides->old.objects, &sides->now.objects),
        (ct_change){.class_ = CT_CHANGE_BREAKING, .kind = CT_KIND_TEMPLATE, .is_refusal = true});
    add_each(result, ct_diff_kustomizations(result, sides),
             (ct_change){.class_ = CT_CHANGE_RISKY,
                         .kind = CT_KIND_PATCH,
                         .advice = "pass --render, to compare what kustomize builds"});
    result->has_after = true;
    result->total = ct_total_of(arena, result->crds, false);
    result->total_after = ct_total_of(arena, result->crds, true);
    ct_new_limits_of_sets(options, result, &sides->old.sources, &sides->now.sources, &new_limits);
    if (options->input.render)
        ct_diff_rendered_finish(result, &sides->old.sources, &sides->now.sources);
    check_sides(result, sides);
    ct_saved_warn_of_unmatched(options, result, &saved);

    ct_table by_kind = ct_changes_by_kind(result);
    usage.kept_kinds = &by_kind;
    bool renders_evidence = options->input.render && options->used_by.len;
    if (renders_evidence)
        usage.api_versions = ct_catalog_list_apis(options, arena, &sides->old.inputs);
    if (!ct_evidence_read(options, result, &options->used_by, &usage, NULL))
        return false;
    if (renders_evidence)
        ct_diff_capabilities(options, result, sides, &usage);
    for (size_t i = 0; i < result->changes.len; i++)
        ct_impact_weigh_managers(&usage, result->changes.at[i]);
    ct_diff_objects(options, result, sides, &usage);
    const ct_table *used = options->used_by.len ? weigh_usage(result, &usage) : NULL;
    ct_new_limits_report(result, new_limits, used);
    apply_policy(options, &sides->old.sources, result);
    withhold(options, result, &usage);
    CT_SORT(result->changes, worst_first);
    ct_findings findings = ct_changes_fold(arena, &options->settings->policy, result->changes);
    CT_APPEND(arena, result->findings, findings);
    return true;
}
