#include "engine/memory_remedy.h"

#include "base/units.h"
#include "engine/fit_trial.h"
#include "engine/set_paths.h"

/* 0 if the remedy is of another kind. */
static int64_t budget_of(const ct_remedy *remedy) {
    return remedy->offer.loss & CT_LOSS_VALIDATION ? remedy->offer.max_memory : 0;
}

/* What the CRDs and their versions would take with no schema at all. */
static int64_t bare_heap(const ct_total *total) {
    const ct_cost *cost = &total->cost;
    ct_crd_totals versions = {.served.versions = cost->served_versions,
                              .unserved.versions = cost->versions - cost->served_versions};
    return ct_memory_heap(&versions) + (total->crds - 1) * ct_memory_heap(&(ct_crd_totals){0});
}

/* Of the configuration's `fit`, only what it keeps and its headroom are at hand. */
static bool can_try(const ct_settings *settings, const ct_inputs *inputs) {
    return !ct_set_reads_pipe(inputs) && settings->of_fit == settings &&
           !settings->sections.fit_has_evidence;
}

static void settle(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                   ct_finding *finding, ct_remedy *remedy) {
    ct_arena *arena = &result->arena;
    int64_t budget = budget_of(remedy);
    const char *flags = remedy->offer.flags;
    /* This spares a trial, which takes several times as long as `check`, for the largest sets. */
    int64_t bare = bare_heap(&result->total);
    if (bare > budget) {
        CT_PUSH(arena, finding->details,
                ct_arena_printf(
                    arena,
                    "loosening alone is not enough: with no schemas, they would take over %s",
                    ct_show_bytes(arena, bare)));
        ct_finding_withdraw_commands(finding);
        return;
    }
    if (can_try(options->settings, inputs)) {
        ct_command_line line = ct_fit_trial_line(arena, options, inputs);
        line.offer = remedy->offer;
        *remedy = ct_command_line_remedy(arena, options, &line);
        ct_lever *lever = CT_NEW(arena, ct_lever);
        ct_fit_options fit = {CT_ALLOW_STUB | CT_ALLOW_LOOSEN, budget};
        if (remedy->is_command && ct_fit_trial_run(options, result, &line, fit, lever))
            finding->saves = &lever->saves;
    }
    if (!finding->saves)
        *remedy = (ct_remedy){
            .text = ct_arena_printf(
                arena, "see how near loosening gets: `crdtrim fit %s --check PATH`", flags),
            .loss = CT_LOSS_VALIDATION};
}

void ct_memory_remedy_settle(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                             ct_finding *finding) {
    for (size_t i = 0; i < finding->remedies.len; i++) {
        if (budget_of(&finding->remedies.at[i])) {
            settle(options, result, inputs, finding, &finding->remedies.at[i]);
            return;
        }
    }
}
