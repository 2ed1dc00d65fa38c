/* `check`: runs the rules over each document, and then over the set. */
#include "engine/commands/commands.h"

#include "config/custom.h"
#include "engine/advice/remedies.h"
#include "engine/advice/set_remedies.h"
#include "engine/advice/trial.h"
#include "engine/commands/baseline_file.h"
#include "engine/commands/differing_copies.h"
#include "engine/commands/error_ids.h"
#include "engine/commands/legacy_choice.h"
#include "engine/commands/merge_findings.h"
#include "engine/inputs/broken_templates.h"
#include "engine/inputs/packages.h"
#include "engine/inputs/saved.h"
#include "engine/objects/catalog.h"
#include "engine/unseen.h"

/* What a finding says and where, whichever of an XRD's two CRDs it is about. */
static ct_str key_of(ct_arena *arena, const ct_finding *finding, ct_place anchor) {
    bool at_anchor = finding->place.line == anchor.line && finding->place.column == anchor.column;
    ct_place place = at_anchor ? (ct_place){0} : finding->place;
    return ct_str_printf(arena, "%s %d %u:%u %s", finding->rule, (int)finding->severity, place.line,
                         place.column, ct_or_empty(finding->field));
}

/* A claim has its composite's schema, and one mistake in that needs one finding. */
static bool is_news(ct_arena *arena, ct_table *of_composite, ct_doc_crd one,
                    const ct_finding *finding) {
    ct_str key = key_of(arena, finding, one.result->crd.place);
    if (!one.is_claim)
        ct_table_add(of_composite, arena, key);
    return !one.is_claim || !ct_table_get(of_composite, key);
}

/* Runs the rules over the CRDs that Crossplane generates. crdtrim never rewrites a definition, and
 * nobody gives such a CRD to kubectl. */
static void check_generated(ct_doc *doc) {
    ct_findings *all = &doc->linter.findings;
    ct_table of_composite = {0};
    for (size_t i = 0; i < doc->generated.len; i++) {
        ct_doc_crd one = doc->generated.at[i];
        size_t first = all->len;
        ct_doc_lint(doc, one);
        ct_error_ids_add(doc, one.crd, first);
        of_composite = one.is_claim ? of_composite : (ct_table){0};
        CT_FILTER(*all, j, j < first || is_news(doc->tree->arena, &of_composite, one, all->at[j]));
    }
}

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

static void check_document(ct_doc *doc, const void *data) {
    const ct_advisor *advisor = data;
    ct_lint_document(&doc->linter, &doc->view);
    ct_error_ids_add(doc, NULL, 0);
    for (size_t i = 0, next_crd = 0; i < doc->objects.list.len; i++) {
        const ct_node *node = doc->objects.list.at[i].node;
        if (next_crd == doc->crds.len || doc->crds.at[next_crd].crd->node != node) {
            ct_lint_object(&doc->linter, node);
            ct_note_custom_kind(doc, &doc->objects.list.at[i]);
            continue;
        }
        ct_doc_crd one = doc->crds.at[next_crd++];
        size_t first = doc->linter.findings.len;
        ct_legacy_choice_find(doc, one.crd);
        ct_proposals proposals = ct_doc_lint(doc, one);
        ct_remedies_price(advisor, doc, one.crd, &proposals);
        ct_error_ids_add(doc, one.crd, first);
    }
    check_generated(doc);
    ct_target target = ct_input_target(doc->tree->arena, doc->input);
    for (size_t i = 0; i < doc->linter.findings.len; i++)
        ct_remedies_aim(advisor, doc->linter.keep, doc->linter.findings.at[i], &target);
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
    const ct_advisor *advisor = pass->data;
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
        !ct_main_pass_open(options, result, (ct_input_needs){.only_judges_limit = true}, &inputs))
        return false;
    for (size_t i = 0; i < inputs.packages.len; i++) {
        ct_input_package *package = inputs.packages.at[i];
        if (!package->files)
            continue;
        ct_package_weigh_moves(package->files, &package->before);
        ct_broken_chart_report(result, package);
        ct_package_record_gaps(result, &inputs, package);
    }
    const ct_advisor *advisor = ct_advisor_new(&result->arena, options);
    ct_pass pass = {.options = &advisor->options,
                    .inputs = &inputs,
                    .visit = check_document,
                    .data = advisor,
                    .definitions = CT_DEFINITIONS_AS_CRDS,
                    .judges_templates = true,
                    .baseline = &baseline,
                    .history = &saved.history};
    ct_pass_result done = ct_main_pass_run(&pass, result, NULL);
    ct_legacy_choice_finish(result);
    count_passed_over(result, &done.docs);
    ct_saved_warn_of_unmatched(options, result, &saved);
    ct_trial_settle_losses(advisor, result, result->findings);
    if (result->total.copies)
        ct_merge_findings(&result->arena, &result->findings);
    ct_differing_copies_report(&pass, result);
    warn_of_unmatched_fields(options->settings, result);
    ct_set set = set_of(result, options->settings);
    check_set(&pass, result, options->settings, &set, done.docs.records);
    check_overridden_packages(&pass, result);
    ct_require_crds(options, result);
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
