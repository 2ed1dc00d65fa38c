#include "engine/fit_trial.h"

#include "engine/command.h"
#include "engine/set_paths.h"

ct_command_line ct_fit_trial_line(ct_arena *arena, const ct_options *options,
                                  const ct_inputs *inputs) {
    ct_strvec files = {0};
    const char *output = NULL;
    for (const ct_input *input = inputs->files.at; input < inputs->files.at + inputs->files.len;
         input++) {
        if (!files.len || files.at[files.len - 1] != input->operand)
            CT_PUSH(arena, files, input->operand);
        output = output ? output : ct_input_needs_output(input);
    }
    ct_command_line line = ct_set_paths(arena, options, inputs, (ct_strvec){0}, files);
    line.output = output;
    line.rendered = true;
    return line;
}

static int64_t count_changed(ct_result *trial) {
    ct_crd_results changed = {0};
    for (size_t i = 0; i < trial->crds.len; i++)
        if (trial->crds.at[i]->after.cost.apply_bytes != trial->crds.at[i]->cost.apply_bytes)
            CT_PUSH(&trial->arena, changed, trial->crds.at[i]);
    return ct_total_of(&trial->arena, changed, false).crds;
}

bool ct_fit_trial_run(const ct_options *options, const ct_result *result,
                      const ct_command_line *line, ct_fit_options fit, ct_lever *lever) {
    ct_goal goal = ct_offer_goal(options->settings, line->offer);
    ct_settings settings = *options->settings->of_fit;
    settings.limits = goal.limits;
    settings.max_size = goal.max_size;
    ct_options of_fit = {
        .command = CT_FIT,
        .settings = &settings,
        .input = {.paths = line->paths,
                  .exclude = line->exclude,
                  .rendered = options->input.rendered,
                  .render = line->renders,
                  .values = line->renders ? options->input.values : (ct_strvec){0}},
        .output = {.destination = CT_NOWHERE},
        .threads = options->threads,
        .keep = settings.sections.fit_keep,
        .headroom = goal.headroom,
        .fit = fit};
    ct_result trial = {.command = CT_FIT, .limits = result->limits};
    bool works = ct_run_fit(&of_fit, &trial) && !trial.problems.len &&
                 (line->renders || trial.total.cost.heap_bytes == result->total.cost.heap_bytes);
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
