/* `fit`: removes as little as the limits need. */
#include "engine/commands/commands.h"

#include "base/units.h"
#include "engine/commands/dry_run.h"
#include "engine/fit/memory_fit.h"
#include "engine/fit/package_fit.h"
#include "engine/inputs/broken_templates.h"
#include "engine/inputs/evidence.h"
#include "engine/inputs/own_use.h"
#include "engine/inputs/render_output.h"
#include "engine/inputs/saved.h"
#include "engine/pass/indexed_patch.h"
#include "engine/pass/loosening.h"
#include "engine/unseen.h"

/* A refusal, or a file that cannot be edited, leaves more than was planned. */
static void check_memory(const ct_options *options, ct_result *result) {
    int64_t heap = result->total_after.cost.heap_bytes;
    if (heap > options->fit.max_memory)
        ct_result_report(
            result, CT_ID_CANNOT_FIT, CT_ERROR, (ct_place){0},
            "the CRDs still take an estimated %s of API server memory, of the %s allowed",
            ct_show_bytes(&result->arena, heap),
            ct_show_bytes(&result->arena, options->fit.max_memory));
}

/* The proof with Helm has held each CRD that a chart prints to the limits, but not to a budget. */
static bool is_proven(const ct_inputs *inputs, const ct_finding *entry) {
    return entry->unseen == CT_UNSEEN_CRDS && ct_rendered_chart_over(inputs, entry->place.file);
}

/* `fit` sees no CRD that only helpers put together, and only estimates those of templates. */
static void check_printed_sizes(const ct_options *options, ct_result *result,
                                const ct_inputs *printed, ct_findings findings) {
    ct_arena arena = {0};
    ct_table reported = {0};
    for (size_t i = 0; i < findings.len; i++) {
        const ct_finding *finding = findings.at[i];
        if (finding->severity == CT_ERROR && finding->crd)
            ct_table_add(&reported, &arena, ct_str_of(finding->crd));
    }
    ct_crd_results crds =
        ct_pass_run(&(ct_pass){.options = options, .inputs = printed}, &arena).docs.crds;
    const ct_input *input = printed->files.at;
    for (size_t i = 0; i < crds.len; i++) {
        const ct_summary *crd = &crds.at[i]->crd;
        while (strcmp(input->path, crd->place.file) != 0) /* the CRDs come in the files' order */
            input++;
        ct_goal goal = ct_fit_goal(options, input->settings);
        goal.headroom = (ct_headroom){0};
        ct_overrun overrun = ct_goal_overrun(&goal, crd->cost);
        if (!overrun.name || ct_table_get(&reported, ct_str_of(crd->name)))
            continue;
        ct_finding *finding = ct_result_report(
            result, CT_ID_CANNOT_FIT, CT_ERROR, (ct_place){.file = input->path},
            "%s, as Helm prints it, is still over the limit of %s", crd->name, overrun.name);
        finding->crd = ct_arena_strdup(&result->arena, crd->name);
        ct_fit_explain_shortfall(&result->arena, finding, overrun, options->fit.allowed);
    }
    ct_arena_free(&arena);
}

bool ct_run_fit(const ct_options *options, ct_result *result) {
    ct_usage usage = {.wants_fields = true};
    ct_saved saved = {.usage = &usage};
    ct_fitting fitting = {options, .allowed = options->fit.allowed, .history = &saved.history};
    bool drops_versions = fitting.allowed & CT_ALLOW_UNUSED_VERSIONS;
    if (options->used_by.len && (fitting.allowed & CT_ALLOW_LOOSEN || drops_versions)) {
        fitting.usage = &usage;
        if (!ct_evidence_read(options, result, &options->used_by, &usage, &saved.history) ||
            !ct_loosening_has_evidence(result, &usage))
            return false;
    }
    ct_inputs inputs;
    if ((drops_versions && !ct_saved_read(options, result, &saved)) ||
        !ct_main_pass_open(options, result,
                           (ct_input_needs){.rewrites = true, .passes_over_foreign = true},
                           &inputs))
        return false;
    if (drops_versions) {
        ct_saved_read_inputs(result, &inputs, &saved.history);
        ct_own_use_read(options, result, &inputs, &usage);
    }
    fitting.cache = ct_doc_cache_new();
    for (size_t i = 0; i < inputs.packages.len; i++) {
        ct_input_package *package = inputs.packages.at[i];
        /* Otherwise the action at fault may go with its description. */
        if (package->files && options->output.check)
            ct_broken_chart_report(result, package);
        ct_goal goal = ct_fit_goal(options, package->settings);
        ct_fitting of_package = fitting;
        of_package.goal = &goal;
        if (package->files && goal.limits & ct_input_package_limit(package))
            ct_package_fit(options, result, &inputs, package, &of_package);
    }
    if (result->limits & (CT_LIMIT_HELM | CT_LIMIT_OLM))
        ct_unseen_withhold(options, result, CT_UNSEEN_SIZE, CT_ERROR, "a chart may not fit");
    bool has_budget = options->fit.max_memory && !result->partial;
    if (options->fit.max_memory && result->partial)
        ct_result_report(result, CT_ID_UNMATCHED, CT_NOTE, (ct_place){0},
                         "--max-memory is for a whole set, and is not applied to a batch of files");
    ct_patch_risk risk = drops_versions    ? CT_VERSIONS_MAY_GO
                         : fitting.allowed ? CT_SCHEMAS_MAY_SHRINK
                                           : CT_NO_PATCH_RISK;
    fitting.definitions = has_budget ? CT_DEFINITIONS_AS_CRDS : CT_DEFINITIONS_AS_OBJECTS;
    bool misses_budget = has_budget && !ct_memory_fit(options, result, &inputs, &fitting);
    ct_patches patches = ct_patches_read(&result->arena, &inputs, risk);
    ct_pass pass = ct_fit_pass(&inputs, &fitting);
    pass.patches = &patches;
    pass.judges_templates = true;
    pass.output = &options->output;
    ct_pass_result done = ct_main_pass_run(&pass, result, check_printed_sizes);
    ct_doc_cache_free(fitting.cache, &result->arena);
    ct_dry_run_report(options, &done, result);
    if (has_budget && !misses_budget)
        check_memory(options, result);
    for (size_t i = 0; misses_budget && i < result->crds.len; i++)
        result->crds.at[i]->use_is_unseen = true;
    /* That is no error by itself: what fits although such CRDs stay whole does fit. */
    if (fitting.usage)
        ct_loosening_withhold(options, result, &usage, CT_WARNING);
    if (options->output.check)
        ct_require_crds(options, result);
    if (options->input.render && !has_budget)
        CT_FILTER(result->unseen, i, !is_proven(&inputs, result->unseen.at[i]));
    /* A filter may rightly be given nothing. */
    unsigned kinds = CT_UNSEEN_CRDS | (options->output.check ? CT_UNSEEN_INPUT : 0);
    ct_unseen_withhold(options, result, kinds, CT_ERROR, "a CRD may not fit");
    ct_patches_report(&patches, &done, result);
    ct_loosening_conclude(options, result, fitting.usage);
    ct_result_warn_unmatched(result, "keep", &options->keep.fields);
    return true;
}
