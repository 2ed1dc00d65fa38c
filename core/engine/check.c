/* `check`: runs the rules over each document, and then over the set. */
#include "engine/command.h"

#include "engine/differing_copies.h"
#include "engine/error_ids.h"
#include "engine/generated.h"
#include "engine/legacy_choice.h"
#include "engine/merge_findings.h"
#include "engine/overwrite.h"
#include "engine/remedies.h"
#include "engine/rule_trial.h"
#include "engine/saved.h"
#include "engine/set_remedies.h"
#include "engine/unseen.h"
#include "lint/custom.h"

static void check_document(ct_doc *doc, const void *data) {
    (void)data;
    ct_lint_document(&doc->linter, &doc->view);
    for (size_t i = 0, next_crd = 0; i < doc->objects.list.len; i++) {
        const ct_node *node = doc->objects.list.at[i].node;
        if (next_crd == doc->crds.len || doc->crds.at[next_crd].crd->node != node) {
            ct_lint_object(&doc->linter, node);
            continue;
        }
        ct_doc_crd one = doc->crds.at[next_crd++];
        size_t first = doc->linter.findings.len;
        ct_proposals proposals = ct_doc_lint(doc, one);
        ct_remedies_price(doc, one.crd, &proposals);
        ct_legacy_choice_judge(doc, one.crd, first);
        ct_error_ids_add(doc, one.crd, first);
    }
    ct_generated_lint(doc);
    ct_remedies_write(doc);
    ct_differing_copies_prepare(doc);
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
                      const ct_set *set) {
    ct_linter linter = {.rules = &settings->enabled,
                        .config = &settings->config,
                        .limits = settings->limits,
                        .scratch = &result->arena,
                        .keep = &result->arena,
                        .records = settings == pass->options->settings ? pass->results.records
                                                                       : (ct_records){0}};
    ct_lint_set(&linter, set);
    for (size_t i = 0; i < linter.findings.len; i++)
        ct_remedies_of_set(pass->options, result, pass->inputs, linter.findings.at[i]);
    ct_rule_trial_run(pass->options, linter.findings);
    CT_APPEND(&result->arena, result->findings, linter.findings);
    result->accepted += linter.ignored;
}

/* A package that the configuration treats apart is a set of its own. */
static void check_overridden_packages(const ct_pass *pass, ct_result *result) {
    for (size_t i = 0; i < result->packages.len; i++) {
        const ct_package_result *package = &result->packages.at[i];
        ct_set alone = {.packages = &package->before, .total = &(ct_cost){0}, .partial = true};
        if (package->settings != pass->options->settings)
            check_set(pass, result, package->settings, &alone);
    }
}

/* But for those of which `ignore` hides everything, such as a test's larger copy. */
static ct_summaries all_copies(const ct_config *config, ct_result *result) {
    ct_summaries copies = {0};
    for (size_t i = 0; i < result->crds.len; i++) {
        const ct_summary *crd = &result->crds.at[i]->crd;
        if (!config->for_file ||
            !ct_config_ignores(config->for_file(config->context, crd->place.file), "", NULL))
            CT_PUSH(&result->arena, copies, crd);
    }
    return copies;
}

static void write_baseline(const ct_options *options, ct_result *result, const char *path) {
    const ct_config *config = &options->settings->config;
    if (result->problems.len || result->partial || result->is_withheld) {
        ct_result_fail_at(result, (ct_place){.file = path},
                          "no baseline was written, because it would miss some inputs");
        return;
    }
    ct_buf out = {0};
    ct_baseline_write(&out, &result->arena, all_copies(config, result), &result->findings);
    if (out.len > (size_t)CT_MAX_BASELINE_MIB << 20) {
        ct_result_fail(
            result, "no baseline was written, because it would be larger than the limit of %d MiB",
            CT_MAX_BASELINE_MIB);
    } else if (ct_write_baseline(options, result, path, ct_buf_str(&out))) {
        result->accepted += result->findings.len;
        result->findings.len = 0;
    }
    ct_buf_free(&out);
}

static void warn_of_unmatched_fields(const ct_settings *settings, ct_result *result) {
    for (size_t i = 0; i < settings->enabled.len; i++) {
        const ct_fields *fields = ct_custom_fields(settings->enabled.at[i]);
        if (fields)
            ct_result_warn_unmatched(result, "a custom rule's field", fields);
    }
}

static bool load_baseline(ct_result *result, const char *path, ct_baseline *baseline) {
    ct_place place = {0};
    const char *error = path ? ct_baseline_load(baseline, &result->arena, path, &place) : NULL;
    return !error || ct_result_fail_at(result, place, error);
}

bool ct_run_check(const ct_options *options, ct_result *result) {
    const ct_check_options *check = &options->check;
    ct_baseline baseline = {0};
    ct_table history = {0};
    ct_saved_files saved = {0};
    ct_inputs inputs;
    if (!load_baseline(result, check->baseline, &baseline) ||
        !ct_saved_read(options, result, &history, &saved) ||
        !ct_command_open_inputs(options, result, &inputs))
        return false;
    result->has_baseline = check->baseline || check->write_baseline;
    ct_pass pass = {.options = options,
                    .inputs = &inputs,
                    .visit = check_document,
                    .judges_templates = true,
                    .baseline = &baseline,
                    .history = &history};
    ct_command_run_pass(&pass, result);
    ct_legacy_choice_finish(&pass, result);
    ct_saved_warn_of_unmatched(result, &saved);
    ct_rule_trial_run(options, result->findings);
    if (result->total.copies)
        ct_merge_findings(&result->arena, &result->findings);
    ct_differing_copies_report(&pass, result);
    warn_of_unmatched_fields(options->settings, result);
    ct_set set = set_of(result, options->settings);
    check_set(&pass, result, options->settings, &set);
    check_overridden_packages(&pass, result);
    ct_command_require_crds(options, result);
    ct_unseen_report(options, result); /* now, for the baseline to see */
    if (check->write_baseline)
        write_baseline(options, result, check->write_baseline);
    else if (check->baseline)
        result->accepted +=
            ct_baseline_filter(&baseline, &result->arena,
                               all_copies(&options->settings->config, result), &result->findings);
    result->has_coarse_baseline = baseline.is_too_coarse;
    return true;
}
