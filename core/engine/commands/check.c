/* `check`: runs the rules over each document, and then over the set. */
#include "engine/commands/commands.h"

#include "config/custom.h"
#include "engine/advice/set_remedies.h"
#include "engine/advice/trial.h"
#include "engine/commands/baseline_file.h"
#include "engine/commands/check_document.h"
#include "engine/commands/differing_copies.h"
#include "engine/commands/error_ids.h"
#include "engine/commands/legacy_choice.h"
#include "engine/commands/merge_findings.h"
#include "engine/commands/unknown_server.h"
#include "engine/inputs/broken_templates.h"
#include "engine/inputs/packages.h"
#include "engine/inputs/saved.h"
#include "engine/inputs/unapplied.h"
#include "engine/objects/catalog.h"
#include "engine/unseen.h"
#include "package/printed.h"

static void count_passed_over(ct_result *result, const ct_doc_results *done) {
    ct_table kinds = {0};
    for (size_t i = 0; done->items.len && i < result->crds.len; i++) {
        const ct_summary *crd = &result->crds.at[i]->crd;
        ct_table_add(&kinds, &result->arena,
                     ct_kind_key(&result->arena, ct_str_of(crd->group), ct_str_of(crd->kind)));
    }
    for (size_t i = 0; i < done->items.len; i++)
        result->objects_passed_over +=
            ct_table_get(&kinds, *(const ct_str *)done->items.at[i]) != NULL;
}

/* The result as rules see it, but for the packages that have other settings. */
static ct_set set_of(ct_result *result, const ct_settings *settings) {
    ct_set set = ct_total_as_set(&result->total, result->partial);
    for (size_t i = result->packages.len; i-- > 0;) {
        if (result->packages.at[i].settings != settings)
            continue;
        result->packages.at[i].before.next = set.packages;
        set.packages = &result->packages.at[i].before;
    }
    return set;
}

static void check_set(const ct_pass *pass, ct_result *result, const ct_settings *settings,
                      const ct_set *set, ct_records records) {
    const ct_advisor *advisor = ((const ct_checking *)pass->data)->advisor;
    ct_linter linter = {.rules = &settings->enabled,
                        .policy = &settings->policy,
                        .limits = settings->limits,
                        .scratch = &result->arena,
                        .keep = &result->arena,
                        .records = records};
    ct_lint_set(&linter, set);
    for (size_t i = 0; i < linter.findings.len; i++)
        ct_remedies_of_set(advisor, result, pass->inputs, linter.findings.at[i]);
    ct_trial_settle_losses(advisor, result, linter.findings);
    CT_APPEND(&result->arena, result->findings, linter.findings);
    result->accepted += linter.ignored;
}

/* A package that the configuration treats apart is a set of its own. */
static void check_overridden_packages(const ct_pass *pass, ct_result *result) {
    for (size_t i = 0; i < result->packages.len; i++) {
        const ct_package_result *package = &result->packages.at[i];
        ct_set alone = {.packages = &package->before, .total = &(ct_cost){0}, .partial = true};
        if (package->settings != pass->options->settings)
            check_set(pass, result, package->settings, &alone, (ct_records){0});
    }
}

/* But for those of which `ignore` hides everything, such as a test's larger copy. */
static ct_summaries all_copies(const ct_policy *policy, ct_result *result) {
    ct_summaries copies = {0};
    for (size_t i = 0; i < result->crds.len; i++) {
        const ct_summary *crd = &result->crds.at[i]->crd;
        if (!ct_policy_ignores(ct_policy_for(policy, crd->place.file), "", NULL))
            CT_PUSH(&result->arena, copies, crd);
    }
    return copies;
}

static void warn_of_unmatched_fields(const ct_settings *settings, ct_result *result) {
    for (size_t i = 0; i < settings->enabled.len; i++) {
        const ct_fields *fields = ct_custom_fields(settings->enabled.at[i]);
        if (fields)
            ct_result_warn_unmatched(result, "a custom rule's field", fields);
    }
}

bool ct_run_check(const ct_options *options, ct_result *result) {
    const ct_check_options *check = &options->check;
    ct_baseline baseline = {0};
    ct_saved saved = {0};
    ct_inputs inputs;
    if (!ct_baseline_file_load(options, result, &baseline) ||
        !ct_saved_read(options, result, &saved) ||
        !ct_main_pass_open(options, result,
                           (ct_input_needs){.builds = CT_BUILD_CRDS, .only_judges_limit = true},
                           &inputs))
        return false;
    for (size_t i = 0; i < inputs.packages.len; i++) {
        ct_input_package *package = inputs.packages.at[i];
        if (!package->files)
            continue;
        ct_package_weigh_moves(package->files, &package->before);
        ct_count_unkept_crds(&result->arena, package->files, &package->before);
        ct_broken_chart_report(result, package);
        ct_package_record_gaps(result, &inputs, package);
    }
    const ct_advisor *advisor = ct_advisor_new(&result->arena, options);
    ct_checking checking = {advisor, ct_legacy_choice_survey(options, &inputs, &result->arena),
                            ct_webhooks_open(options, result, &inputs),
                            ct_seen_names_new(&result->arena), ct_known_prices_new()};
    ct_pass pass = {.options = &advisor->options,
                    .inputs = &inputs,
                    .visit = ct_check_document,
                    .data = &checking,
                    .definitions = CT_DEFINITIONS_AS_CRDS,
                    .judges_templates = true,
                    .baseline = &baseline,
                    .history = &saved.history};
    ct_pass_result done = ct_main_pass_run(&pass, result, NULL);
    ct_known_prices_free(checking.prices);
    count_passed_over(result, &done.docs);
    ct_saved_warn_of_unmatched(options, result, &saved);
    ct_trial_settle_losses(advisor, result, result->findings);
    if (result->total.copies)
        ct_merge_findings(&result->arena, &result->findings);
    ct_differing_copies_report(&pass, checking.names, result);
    ct_unapplied_report(result, &inputs);
    ct_webhooks_close(checking.webhooks);
    warn_of_unmatched_fields(options->settings, result);
    ct_set set = set_of(result, options->settings);
    check_set(&pass, result, options->settings, &set, done.docs.records);
    check_overridden_packages(&pass, result);
    ct_require_crds(options, result);
    ct_unknown_server_report_for_crds(result);
    /* These come now, so that the baseline sees what a report would show. */
    ct_unseen_report(options, result);
    ct_result_obey(result, &options->settings->policy);
    if (result->has_baseline)
        ct_error_ids_finish(result, &inputs);
    if (check->write_baseline)
        ct_baseline_file_write_crds(options, result,
                                    all_copies(&options->settings->policy, result));
    else if (check->baseline)
        result->accepted +=
            ct_baseline_filter(&baseline, &result->arena,
                               all_copies(&options->settings->policy, result), &result->findings);
    result->has_coarse_baseline = baseline.is_too_coarse;
    return true;
}
