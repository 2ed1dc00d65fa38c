#include "engine/command.h"

#include "engine/output.h"
#include "engine/repack.h"

static void read_rendered(const ct_options *options, ct_result *result, ct_inputs *inputs) {
    ct_inputs files = ct_inputs_find_evidence(options, result, &options->input.rendered, 1);
    ct_pass pass = {.options = options, .inputs = &files, .arena = &result->arena};
    ct_pass_run(&pass);
    CT_APPEND(pass.arena, result->problems, pass.results.problems);
    for (size_t i = 0; i < pass.results.crds.len; i++) {
        ct_crd_result *crd = pass.results.crds.at[i];
        *ct_table_put(&inputs->rendered, pass.arena, ct_str_of(crd->crd.name)) = &crd->cost;
    }
}

/* The rendered text is that of one chart: its folder, or some of its templates. */
static bool check_rendered(ct_result *result, const ct_inputs *inputs) {
    size_t charts = 0;
    for (size_t i = 0; i < inputs->packages.len; i++)
        charts += inputs->packages.at[i]->type == CT_PACKAGE_HELM;
    for (size_t i = 0; !charts && i < inputs->files.len; i++)
        if (inputs->files.at[i].is_template)
            return true;
    return charts == 1 ||
           ct_result_fail(result, "--rendered goes with one chart folder, and the inputs hold %zu",
                          charts);
}

static void measure_package(const ct_options *options, ct_result *result,
                            ct_input_package *package) {
    const char *rendered = package->type == CT_PACKAGE_HELM ? options->input.rendered : NULL;
    ct_place place = {0};
    const char *error = NULL;
    package->files = ct_package_load(&result->archives, &result->arena, package->type,
                                     package->folder, rendered, &place, &error);
    if (package->files)
        ct_package_measure(package->files, NULL, &package->before);
    else
        ct_result_fail_at(result, place, error);
    result->limits |= package->settings->limits & ct_input_package_limit(package);
}

/* By real paths, since links may put a file into several packages. */
static void assign_packages(ct_arena *arena, ct_inputs *inputs) {
    ct_table by_real = {0};
    for (size_t i = 0; inputs->packages.len && i < inputs->files.len; i++)
        if (inputs->files.at[i].real)
            *ct_table_put(&by_real, arena, ct_str_of(inputs->files.at[i].real)) =
                &inputs->files.at[i];
    for (size_t i = 0; i < inputs->packages.len; i++) {
        ct_input_package *package = inputs->packages.at[i];
        const char *real = NULL;
        for (size_t j = 0; package->files && (real = ct_package_file_at(package->files, j)); j++) {
            ct_input *input = ct_table_get(&by_real, ct_str_of(real));
            if (input && !ct_input_lies_in(input, package))
                CT_PUSH(arena, input->packages, package);
        }
    }
}

bool ct_command_open_inputs(const ct_options *options, ct_result *result, ct_inputs *inputs) {
    const char *rendered = options->input.rendered;
    *inputs = ct_inputs_find(options, result, options->input.paths.at, options->input.paths.len);
    if (rendered && !check_rendered(result, inputs))
        return false;
    size_t problems = result->problems.len;
    for (size_t i = 0; i < inputs->packages.len; i++)
        measure_package(options, result, inputs->packages.at[i]);
    assign_packages(&result->arena, inputs);
    /* A pipe can be read only once, and the chart has done so. */
    bool is_left = rendered && (!inputs->packages.len || ct_path_real(&result->arena, rendered));
    if (is_left && result->problems.len == problems)
        read_rendered(options, result, inputs);
    if (options->settings->options.limits && !result->limits && !result->partial)
        ct_result_report(
            result, "input/unmatched", CT_WARNING, (ct_place){0},
            "no limit applies: `helm` and `olm` need the folder of a chart or a bundle");
    return ct_output_check_targets(&options->output, inputs, result);
}

static void add_packages(const ct_pass *pass, ct_result *result) {
    for (size_t i = 0; i < pass->inputs->packages.len; i++) {
        const ct_input_package *package = pass->inputs->packages.at[i];
        if (!package->files)
            continue;
        ct_package_result sizes = {package->before, package->before, package->settings};
        if (pass->rewritten.len)
            ct_package_measure(package->files, &pass->rewritten, &sizes.after);
        CT_PUSH(&result->arena, result->packages, sizes);
    }
}

void ct_command_run_pass(ct_pass *pass, ct_result *result) {
    ct_arena *arena = pass->arena = &result->arena;
    ct_pass_run(pass);
    ct_repack(pass);
    result->crds = pass->results.crds;
    CT_APPEND(arena, result->findings, pass->results.findings);
    CT_APPEND(arena, result->problems, pass->results.problems);
    result->stream_error = pass->stream_error;
    result->accepted = pass->results.ignored;
    result->files = pass->inputs->files.len;
    result->skipped_files = pass->skipped;
    result->changed_files = pass->changed.len;
    add_packages(pass, result);
    result->total = ct_total_of(arena, result->crds, false);
    for (size_t i = 0; i < result->crds.len; i++)
        result->estimate |= result->crds.at[i]->estimate;
    if (!pass->output)
        return;
    result->has_after = true;
    result->total_after = ct_total_of(arena, result->crds, true);
    for (size_t i = 0; pass->output->check && i < pass->changed.len; i++)
        ct_result_report(result, "input/would-change", CT_NOTE,
                         (ct_place){.file = pass->changed.at[i]},
                         "`crdtrim %s` would change this file", ct_command_name(result->command));
}
