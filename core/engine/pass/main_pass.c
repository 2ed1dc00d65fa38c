#include "engine/pass/main_pass.h"

#include "engine/inputs/builds.h"
#include "engine/inputs/kustomizations.h"
#include "engine/inputs/packages.h"
#include "engine/inputs/render_output.h"
#include "engine/pass/output.h"
#include "engine/pass/rendered.h"
#include "engine/pass/repack.h"
#include "engine/unseen.h"

/* What Helm has printed gives the templates' CRDs their real costs. */
static void read_rendered(const ct_options *options, ct_result *result, ct_inputs *inputs,
                          bool has_failed) {
    const ct_input_options *input = &options->input;
    bool has_chart = false;
    for (size_t i = 0; i < inputs->packages.len; i++)
        has_chart |= inputs->packages.at[i]->type == CT_PACKAGE_HELM;
    /* A pipe can be read only once, and the chart has done so. */
    bool is_left = input->rendered && (!has_chart || ct_path_real(&result->arena, input->rendered));
    if ((is_left && !has_failed) || input->render)
        ct_rendered_read_costs(options, result, inputs);
    bool builds = inputs->needs.builds == CT_BUILD_CRDS;
    if (builds)
        ct_builds_replace(options, result, inputs);
    if (input->render && !has_chart && !(builds && inputs->kustomizations.len) &&
        !result->partial && !options->used_by.len)
        ct_result_report(result, CT_ID_UNMATCHED, CT_WARNING, (ct_place){0},
                         "--render has nothing to render: no PATH holds a whole chart%s",
                         builds ? " or a kustomization" : "");
}

bool ct_main_pass_open(const ct_options *options, ct_result *result, ct_input_needs needs,
                       ct_inputs *inputs) {
    *inputs = ct_inputs_find(options, result, options->input.paths, needs);
    ct_overlays_of(options, result, inputs);
    size_t problems = result->problems.len;
    if (!ct_packages_load(options, result, inputs))
        return false;
    read_rendered(options, result, inputs, result->problems.len > problems);
    if (options->settings->limits_of_flag && !result->limits && !result->partial)
        ct_result_report(
            result, CT_ID_UNMATCHED, CT_WARNING, (ct_place){0},
            "no limit applies: `helm` and `olm` need the folder of a chart or a bundle");
    return ct_output_check_targets(options, inputs, result);
}

static void add_packages(const ct_pass *pass, const ct_table *rewritten, ct_result *result) {
    for (size_t i = 0; i < pass->inputs->packages.len; i++) {
        const ct_input_package *package = pass->inputs->packages.at[i];
        if (!package->files)
            continue;
        ct_package_result sizes = {package->before, ct_input_package_measure(package, rewritten),
                                   package->settings};
        CT_PUSH(&result->arena, result->packages, sizes);
    }
}

/* A hook's batch, or a whole repository, may well have no CRD. */
static bool lacks_expected_crds(const ct_options *options, const ct_result *result) {
    return !result->total.distinct.len && !result->partial && !options->input.obeys_git;
}

static bool is_named_for_crds(ct_arena *arena, const char *path) {
    ct_str folder = ct_str_of(ct_path_name(ct_path_folder(arena, path)));
    return ct_str_has_nocase(ct_str_of(ct_path_name(path)), "crd") || ct_str_is(folder, "crd") ||
           ct_str_is(folder, "crds") || ct_str_has(ct_str_of(path), "crd/bases/");
}

void ct_record_void_inputs(const ct_pass_result *done, ct_result *result, bool all_matter) {
    for (size_t i = 0; i < done->voids.len; i++) {
        const ct_input *input = done->voids.at[i];
        if (!all_matter && !input->named && !is_named_for_crds(&result->arena, input->path))
            continue;
        ct_finding *finding = ct_unseen_record(
            result, CT_UNSEEN_INPUT, (ct_place){.file = input->path}, "this input holds no object");
        ct_finding_advise(&result->arena, finding,
                          "check whether the command that wrote or fetched it has failed");
    }
}

void ct_main_pass_gather(const ct_pass *pass, const ct_pass_result *done, ct_result *result) {
    ct_arena *arena = &result->arena;
    result->crds = done->docs.crds;
    for (size_t i = 0; i < result->crds.len; i++)
        result->crds.at[i]->crd.place = ct_place_in_sources(result, result->crds.at[i]->crd.place);
    for (size_t i = 0; i < done->docs.findings.len; i++) {
        ct_finding *finding = done->docs.findings.at[i];
        finding->place = ct_place_in_sources(result, finding->place);
        ct_findings *list = finding->unseen ? &result->unseen : &result->findings;
        CT_PUSH(arena, *list, finding);
    }
    CT_APPEND(arena, result->problems, done->docs.problems);
    result->stream_error = done->stream_error;
    result->accepted = done->docs.ignored;
    result->files = pass->inputs->files.len;
    result->skipped = done->skipped;
    result->ignored_paths = pass->inputs->ignored.len;
    result->changed_files = done->changed.len;
    add_packages(pass, &done->rewritten, result);
    result->total = ct_total_of(arena, result->crds, false);
    ct_record_void_inputs(done, result,
                          pass->options->select.against.len ||
                              lacks_expected_crds(pass->options, result));
    for (size_t i = 0; i < result->crds.len; i++)
        result->estimate |= result->crds.at[i]->estimate;
    result->has_after = pass->output != NULL;
    if (pass->output)
        result->total_after = ct_total_of(arena, result->crds, true);
}

ct_pass_result ct_main_pass_run(const ct_pass *pass, ct_result *result, ct_printed_judge *judge) {
    ct_arena *arena = &result->arena;
    if (pass->output)
        ct_render_prove(pass, result, judge);
    ct_pass informed = *pass;
    informed.printed = pass->output ? NULL : ct_printed_pass(pass, arena);
    ct_pass_result done = ct_pass_run(&informed, arena);
    if (pass->output)
        ct_repack(pass, &done, arena);
    else if (informed.printed)
        ct_printed_complete(informed.printed, &done.docs, arena);
    ct_main_pass_gather(pass, &done, result);
    return done;
}

void ct_require_crds(const ct_options *options, ct_result *result) {
    if (!lacks_expected_crds(options, result))
        return;
    result->is_withheld =
        ct_unseen_withhold(options, result, CT_UNSEEN_INPUT, CT_ERROR, "no CRD was checked");
    /* The rules do check a patch that lacks a group. */
    for (size_t i = 0; i < result->crds.len; i++)
        if (*result->crds.at[i]->crd.group)
            ct_unseen_record(
                result, CT_UNSEEN_INPUT, result->crds.at[i]->crd.place,
                "this CRD is incomplete, and is not checked: it is taken for a patch or a test's assertion");
}
