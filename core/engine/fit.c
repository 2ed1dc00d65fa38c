/* `fit`: removes as little as the limits need. */
#include "engine/command.h"

#include "base/units.h"
#include "engine/evidence.h"
#include "engine/indexed_patch.h"
#include "engine/loosening.h"
#include "engine/memory_fit.h"
#include "engine/package_fit.h"
#include "engine/render_output.h"
#include "engine/unseen.h"
#include "files/file.h"

/* A pipe can be read only once, and a budget for the whole set takes several passes. */
static bool read_pipes(ct_result *result, ct_inputs *inputs) {
    for (ct_input *input = inputs->files.at; input < inputs->files.at + inputs->files.len;
         input++) {
        if (input->real || input->text)
            continue;
        ct_buf bytes = {0};
        int error = ct_file_read(input->path, &bytes);
        ct_str *text = CT_NEW(&result->arena, ct_str);
        *text = ct_buf_finish(&bytes, &result->arena);
        input->text = text;
        if (error)
            return ct_result_fail_at(result, (ct_place){.file = input->path},
                                     ct_file_strerror(error));
    }
    return true;
}

/* A refusal, or a file that cannot be edited, leaves more than was planned. */
static void check_memory(const ct_options *options, ct_result *result) {
    int64_t heap = result->total_after.cost.heap_bytes;
    if (heap > options->fit.max_memory)
        ct_result_report(
            result, "fit/cannot-fit", CT_ERROR, (ct_place){0},
            "the CRDs still take an estimated %s of API server memory, of the %s allowed",
            ct_show_bytes(&result->arena, heap),
            ct_show_bytes(&result->arena, options->fit.max_memory));
}

/* The proof with Helm has held each CRD that a chart prints to the limits, but not to a budget. */
static void forget_rendered(const ct_inputs *inputs, ct_result *result) {
    size_t left = 0;
    for (size_t i = 0; i < result->unseen.len; i++) {
        ct_finding *entry = result->unseen.at[i];
        if (entry->unseen != CT_UNSEEN_CRDS || !ct_inputs_have_rendered(inputs, entry->place.file))
            result->unseen.at[left++] = entry;
    }
    result->unseen.len = left;
}

static void fit_document(ct_doc *doc, const void *data) {
    const ct_fitting *fitting = data;
    if (fitting->allowed)
        ct_indexed_patch_warn_of_schemas(doc);
    ct_fit_document(doc, fitting);
}

bool ct_run_fit(const ct_options *options, ct_result *result) {
    ct_usage usage = {.wants_fields = true};
    ct_fitting fitting = {.allowed = options->fit.allowed};
    if (options->used_by.len && fitting.allowed & CT_ALLOW_LOOSEN) {
        fitting.usage = &usage;
        if (!ct_evidence_read(options, result, &options->used_by, &usage, NULL) ||
            !ct_loosening_has_evidence(result, &usage))
            return false;
    }
    ct_inputs inputs;
    if (!ct_command_open_inputs(options, result, &inputs))
        return false;
    for (size_t i = 0; i < inputs.packages.len; i++) {
        ct_input_package *package = inputs.packages.at[i];
        ct_goal goal = ct_fit_goal(options, package->settings);
        ct_fitting of_package = {&goal, fitting.allowed, fitting.usage, {0}};
        if (package->files && goal.limits & ct_input_package_limit(package))
            ct_package_fit(options, result, &inputs, package, &of_package);
    }
    if (result->limits & (CT_LIMIT_HELM | CT_LIMIT_OLM))
        ct_unseen_withhold(options, result, CT_UNSEEN_SIZE, CT_ERROR, "a chart may not fit");
    bool has_budget = options->fit.max_memory && !result->partial;
    if (options->fit.max_memory && result->partial)
        ct_result_report(result, "input/unmatched", CT_NOTE, (ct_place){0},
                         "--max-memory is for a whole set, and is not applied to a batch of files");
    if (has_budget && !read_pipes(result, &inputs))
        return false;
    bool misses_budget = has_budget && !ct_memory_fit(options, result, &inputs, &fitting);
    ct_pass pass = {.options = options,
                    .inputs = &inputs,
                    .visit = fit_document,
                    .data = &fitting,
                    .output = &options->output};
    ct_command_run_pass(&pass, result);
    if (has_budget && !misses_budget)
        check_memory(options, result);
    for (size_t i = 0; misses_budget && i < result->crds.len; i++)
        result->crds.at[i]->use_is_unseen = true;
    /* That is no error by itself: what fits although such CRDs stay whole does fit. */
    if (fitting.usage)
        ct_loosening_withhold(options, result, &usage, CT_WARNING);
    if (options->output.check)
        ct_command_require_crds(options, result);
    if (options->input.render && !has_budget)
        forget_rendered(&inputs, result);
    /* A filter may rightly be given nothing. */
    unsigned kinds = CT_UNSEEN_CRDS | (options->output.check ? CT_UNSEEN_INPUT : 0);
    ct_unseen_withhold(options, result, kinds, CT_ERROR, "a CRD may not fit");
    ct_indexed_patch_conclude(result);
    ct_loosening_conclude(result, fitting.usage);
    ct_result_warn_unmatched(result, "keep", &options->keep.fields);
    return true;
}
