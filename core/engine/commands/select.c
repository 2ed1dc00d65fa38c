/* `select`: leaves out the CRDs that nothing uses or matches. */
#include "engine/commands/commands.h"

#include "engine/commands/dry_run.h"
#include "engine/commands/select_audit.h"
#include "engine/commands/select_warnings.h"
#include "engine/inputs/evidence.h"
#include "engine/pass/selection.h"
#include "engine/unseen.h"

/* A definition stays in its file, but what is left out of a list is not activated. */
static void select_generated(ct_doc *doc, const ct_usage *usage) {
    for (size_t i = 0; i < doc->generated.len; i++) {
        ct_crd_result *row = doc->generated.at[i].result;
        row->after.kept_for = ct_reason_to_keep(doc, usage, doc->generated.at[i]);
        if (!row->after.kept_for.text)
            row->after =
                (ct_crd_outcome){.cost.heap_bytes = row->definition_heap_bytes, .left_out = true};
    }
}

/* A policy acts on the definition that Crossplane makes of each of a provider's CRDs, and that is
 * installed whether or not the policy activates it. */
static void count_definition(ct_doc_crd one) {
    if (ct_is_provider_config(one.crd->kind))
        return;
    ct_crd_result *row = one.result;
    row->definition_heap_bytes = ct_cost_definition_heap(one.crd->node);
    row->cost.heap_bytes += row->definition_heap_bytes;
    row->after.cost.heap_bytes += row->definition_heap_bytes;
}

static void select_document(ct_doc *doc, const void *usage) {
    select_generated(doc, usage);
    ct_request *requests = ct_doc_requests(doc);
    for (size_t i = 0; i < doc->crds.len; i++) {
        ct_keep_reason *reason = &doc->crds.at[i].result->after.kept_for;
        *reason = ct_reason_to_keep(doc, usage, doc->crds.at[i]);
        requests[i].kind = reason->text ? CT_REQUEST_NOTHING : CT_REQUEST_REMOVAL;
    }
    const ct_checked_plan *checked = ct_doc_rewrite(doc, requests, false);
    for (size_t i = 0; checked && i < doc->crds.len; i++) {
        const char *refusal = ct_checked_plan_at(checked, i)->refusal;
        if (refusal)
            doc->crds.at[i].result->after.kept_for.text =
                ct_arena_strdup(doc->linter.keep, refusal);
    }
    const ct_select_options *select = &doc->pass->options->select;
    for (size_t i = 0; (select->makes_policy || select->only_checks_policy) && i < doc->crds.len;
         i++)
        count_definition(doc->crds.at[i]);
}

static bool read_policy(const ct_options *options, ct_result *result, ct_usage *policy) {
    const ct_strvec *paths = &options->select.against;
    if (!ct_evidence_read(options, result, paths, policy, NULL))
        return false;
    return !paths->len || policy->policies ||
           ct_result_fail_at(result, (ct_place){.file = paths->at[paths->len - 1]},
                             "it holds no ManagedResourceActivationPolicy");
}

static void refuse_empty_policy(ct_result *result) {
    for (size_t i = 0; i < result->crds.len; i++)
        if (ct_crd_needs_activation(result->crds.at[i]))
            return;
    ct_finding *finding = ct_result_report(
        result, CT_ID_EMPTY_POLICY, CT_ERROR, (ct_place){0},
        "no policy was written: it would activate nothing, which the API server rejects");
    ct_finding_advise(&result->arena, finding,
                      "add rendered manifests to --used-by, or name the kinds with --match");
}

static bool check_evidence(const ct_options *options, ct_result *result, const ct_usage *usage) {
    return !options->select.lists_unused || usage->uses.len || usage->metrics.len ||
           usage->policies || usage->blind_spots.len ||
           ct_result_fail(
               result,
               "--used-by holds no metrics and no object of an API group, so it cannot show what is unused");
}

/* Where that takes no more than to keep a CRD, the pass has done so. */
static const char *cautious_outcome(const ct_options *options, ct_arena *arena,
                                    const char *in_doubt) {
    if (options->select.lists_unused)
        return "no CRD is listed as unused";
    if (options->select.makes_policy)
        return "no policy was written";
    if (options->select.only_checks_policy)
        return "the policy may miss a kind that is in use";
    return ct_arena_printf(arena, "%s cannot be left out", in_doubt);
}

bool ct_run_select(const ct_options *options, ct_result *result) {
    ct_usage usage = {0};
    ct_usage policy = {0};
    ct_inputs inputs;
    bool only_lists = options->output.destination == CT_NOWHERE && !options->output.check;
    if (!ct_evidence_read(options, result, &options->used_by, &usage, NULL) ||
        !check_evidence(options, result, &usage) || !read_policy(options, result, &policy) ||
        !ct_main_pass_open(options, result,
                           (ct_input_needs){.only_lists = only_lists,
                                            .rewrites = !only_lists,
                                            .removes_crds = true},
                           &inputs))
        return false;
    ct_pass pass = {.options = options,
                    .inputs = &inputs,
                    .visit = select_document,
                    .data = &usage,
                    .output = &options->output,
                    .definitions =
                        only_lists ? CT_DEFINITIONS_TO_ACTIVATE : CT_DEFINITIONS_AS_OBJECTS,
                    .version_sizes = true};
    ct_pass_result done = ct_main_pass_run(&pass, result, NULL);
    ct_dry_run_report(options, &done, result);
    if (options->select.lists_unused)
        ct_select_spare_operators(result, &usage);
    if (policy.policies)
        ct_select_check_policy(options, result, &usage, &policy);
    const char *in_doubt = ct_evidence_record_for_crds(result, &usage, CT_USE_OF_KINDS);
    unsigned kinds =
        CT_UNSEEN_USE | (options->select.only_checks_policy ? CT_UNSEEN_CRDS | CT_UNSEEN_INPUT : 0);
    result->is_withheld = ct_unseen_withhold(options, result, kinds, CT_ERROR,
                                             cautious_outcome(options, &result->arena, in_doubt));
    ct_select_warn(&pass, &done, result, &usage);
    ct_select_audit(options, result, &usage);
    if (options->select.makes_policy && !result->is_withheld)
        refuse_empty_policy(result);
    return true;
}
