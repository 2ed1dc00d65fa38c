#include "engine/advice/trial.h"

/* False if the command has a problem. Free the trial's result either way. */
static bool run(const ct_advisor *advisor, const ct_result *result, const ct_invocation *command,
                ct_result *trial) {
    ct_setup *setup = advisor->options.settings->setup;
    ct_options options;
    *trial = (ct_result){0};
    if (ct_options_make(&options, &setup->arena, setup, command).message)
        return false;
    options.output = (ct_output_options){.destination = CT_NOWHERE};
    options.threads = advisor->options.threads;
    result->run(&options, trial);
    return !trial->problems.len;
}

static int64_t count_changed(ct_result *trial) {
    ct_crd_results changed = {0};
    for (size_t i = 0; i < trial->crds.len; i++)
        if (trial->crds.at[i]->after.cost.apply_bytes != trial->crds.at[i]->cost.apply_bytes)
            CT_PUSH(&trial->arena, changed, trial->crds.at[i]);
    return ct_total_of(&trial->arena, changed, false).crds;
}

bool ct_trial_price(const ct_advisor *advisor, const ct_result *result, const ct_remedy *remedy,
                    ct_lever *lever) {
    const ct_invocation *command = &remedy->commands.at[0];
    ct_result trial;
    bool works = run(advisor, result, command, &trial) &&
                 (ct_arg(command, CT_FLAG_RENDER) ||
                  ct_total_active_heap(&trial.total) == ct_total_active_heap(&result->total));
    for (size_t i = 0; i < trial.findings.len; i++)
        works &= trial.findings.at[i]->severity != CT_ERROR;
    if (works) {
        lever->saves = trial.total.cost;
        ct_cost_add(&lever->saves, &trial.total_after.cost, -1);
        lever->crds = count_changed(&trial);
    }
    ct_result_free(&trial);
    return works;
}

static ct_losses loss_of_trial(const ct_advisor *advisor, const ct_result *result,
                               const ct_invocation *command) {
    ct_result trial;
    ct_losses loss = run(advisor, result, command, &trial) ? 0 : CT_LOSS_UNKNOWN;
    for (size_t i = 0; i < trial.crds.len; i++)
        loss |= trial.crds.at[i]->after.loss;
    ct_result_free(&trial);
    return loss;
}

void ct_trial_settle_losses(const ct_advisor *advisor, const ct_result *result,
                            ct_findings findings) {
    ct_arena arena = {0};
    ct_table tried = {0}; /* a file of many CRDs has the same command in many findings */
    for (size_t i = 0; i < findings.len; i++) {
        for (size_t j = 0; j < findings.at[i]->remedies.len; j++) {
            ct_remedy *remedy = &findings.at[i]->remedies.at[j];
            if (!remedy->awaits_trial)
                continue;
            void **slot = ct_table_put(&tried, &arena,
                                       ct_str_of(ct_invocation_print(&arena, remedy->commands.at)));
            if (!*slot)
                *(ct_losses *)(*slot = CT_NEW(&arena, ct_losses)) =
                    loss_of_trial(advisor, result, remedy->commands.at);
            remedy->loss = (remedy->loss & ~(ct_losses)CT_LOSS_UNKNOWN) | *(const ct_losses *)*slot;
            remedy->awaits_trial = false;
        }
    }
    ct_arena_free(&arena);
}
