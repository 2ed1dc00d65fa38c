/* `diff`: classifies each change between two sets of CRDs, and weighs it against what is in use. */
#include "engine/command.h"

#include "crd/signs.h"
#include "diff/fold.h"
#include "diff/impact.h"
#include "engine/diff_pairs.h"
#include "engine/evidence.h"
#include "engine/new_limits.h"

static bool read_usage(const ct_options *options, ct_result *result, ct_usage *usage) {
    if (!options->used_by.len)
        return true;
    if (!ct_evidence_read(options, result, &options->used_by, usage, NULL))
        return false;
    /* A failed `kubectl get` leaves an empty file, by which nothing would break. */
    if (usage->empty_file)
        return ct_result_fail_at(result, (ct_place){.file = usage->empty_file},
                                 "it is empty, so it cannot show what is in use");
    ct_evidence_warn_of_blind_spots(result, usage);
    return true;
}

static void weigh_usage(ct_result *result, const ct_usage *usage) {
    ct_arena *arena = &result->arena;
    for (size_t i = 0; i < result->changes.len; i++)
        if (result->changes.at[i]->class_ >= CT_CHANGE_RISKY)
            ct_impact_judge(arena, usage, result->changes.at[i]);
    ct_table used = {0};
    for (size_t i = 0; i < result->crds.len; i++) {
        ct_change whole = {.crd = &result->crds.at[i]->crd, .is_refusal = true};
        ct_impact_judge(arena, usage, &whole);
        if (whole.impact != CT_IMPACT_NONE)
            *ct_table_put(&used, arena, ct_str_of(whole.crd->name)) = result;
    }
    /* As for a CRD that the server refuses. */
    for (size_t i = 0; i < result->findings.len; i++) {
        ct_finding *finding = result->findings.at[i];
        if (finding->rule_flags & CT_RULE_LIMIT && finding->severity == CT_ERROR && finding->crd &&
            !ct_table_get(&used, ct_str_of(finding->crd)))
            finding->severity = CT_WARNING;
    }
    if (!used.len)
        ct_result_report(result, "input/unmatched", CT_WARNING, (ct_place){0},
                         "nothing under --used-by uses any of these CRDs, so no change counts");
}

static void accept_ignored(const ct_config *config, ct_result *result) {
    const char *file = NULL;
    const ct_config *own = config;
    for (size_t i = 0; i < result->changes.len; i++) {
        ct_change *change = result->changes.at[i];
        if (change->class_ < CT_CHANGE_RISKY)
            continue;
        if (config->for_file && change->place.file != file)
            own = config->for_file(config->context, file = change->place.file);
        change->is_accepted = ct_config_accepts(own, change);
        result->accepted += change->is_accepted;
    }
}

static ct_changes worst_first(ct_arena *arena, ct_changes changes) {
    ct_changes sorted = {CT_NEW_ARRAY(arena, ct_change *, changes.len), 0, changes.len};
    for (int class_ = CT_CHANGE_BREAKING; class_ >= CT_CHANGE_DOCS; class_--)
        for (size_t i = 0; i < changes.len; i++)
            if ((int)changes.at[i]->class_ == class_)
                sorted.at[sorted.len++] = changes.at[i];
    return sorted;
}

static bool was_printed(ct_arena *arena, const ct_read_side *side, const ct_input *template) {
    const char *name = ct_arena_printf(arena, "%s (rendered)", ct_path_name(template->path));
    for (size_t i = 0; i < side->crds.len; i++)
        if (strcmp(ct_path_name(side->crds.at[i]->crd.place.file), name) == 0)
            return true;
    return false;
}

/* Many charts print their CRDs only if a value says so. */
static void warn_of_unprinted(ct_result *result, const ct_read_side *side) {
    for (size_t i = 0; i < side->sources.files.len; i++) {
        const ct_input *input = &side->sources.files.at[i];
        if (!input->is_template || !input->packages.len || ct_path_name(input->path)[0] == '_' ||
            was_printed(&result->arena, side, input))
            continue;
        ct_source source;
        if (ct_input_open(input, &source) && !ct_file_read_rest(&source.file) &&
            ct_crd_shows_in(ct_source_text(&source)))
            ct_finding_advise(
                &result->arena,
                ct_result_report(result, "input/opaque", CT_WARNING,
                                 (ct_place){.file = input->path},
                                 "with these values Helm prints no CRD from this template"),
                "switch it on with --values, or compare without --render");
        ct_source_close(&source);
    }
}

bool ct_run_diff(const ct_options *options, ct_result *result) {
    ct_arena *arena = &result->arena;
    if (options->input.paths.len != 2)
        return ct_result_fail(result, "diff takes two paths: OLD and NEW");
    ct_usage usage = {.wants_fields = true};
    ct_table history = {0};
    ct_saved_files saved = {0};
    if (!ct_evidence_read_saved(options, result, &history, &saved) ||
        !read_usage(options, result, &usage))
        return false;
    ct_sides *sides = ct_sides_read(options, result, options->input.render, &history);
    ct_diff_pairs(result, sides, &history);
    result->has_after = true;
    result->total = ct_total_of(arena, result->crds, false);
    result->total_after = ct_total_of(arena, result->crds, true);
    ct_new_limits_of_sets(options, result, &sides->old.sources, &sides->now.sources);
    if (options->input.render)
        warn_of_unprinted(result, &sides->now);
    if (!result->crds.len && !result->changes.len && !result->problems.len)
        ct_result_fail(result,
                       "neither OLD nor NEW holds a CRD that can be read, so nothing was compared");
    ct_evidence_warn_of_unmatched_saved(result, &saved);

    if (options->used_by.len)
        weigh_usage(result, &usage);
    accept_ignored(&options->settings->config, result);
    result->changes = worst_first(arena, result->changes);
    ct_findings findings = ct_changes_fold(arena, result->changes);
    CT_APPEND(arena, result->findings, findings);
    return true;
}
