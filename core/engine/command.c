#include "engine/command.h"

#include "engine/output.h"
#include "engine/packages.h"
#include "engine/render_proof.h"
#include "engine/rendered.h"
#include "engine/repack.h"
#include "engine/unseen.h"

bool ct_command_open_inputs(const ct_options *options, ct_result *result, ct_inputs *inputs) {
    *inputs = ct_inputs_find(options, result, options->input.paths.at, options->input.paths.len);
    if (!ct_packages_load(options, result, inputs))
        return false;
    if (options->settings->options.limits && !result->limits && !result->partial)
        ct_result_report(
            result, "input/unmatched", CT_WARNING, (ct_place){0},
            "no limit applies: `helm` and `olm` need the folder of a chart or a bundle");
    return ct_output_check_targets(options, inputs, result);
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

static void report_dry_run(const ct_pass *pass, ct_result *result, const char *path) {
    const char *action = result->command == CT_SELECT ? "leave CRDs out of" : "change";
    if (ct_table_get(&pass->emptied, ct_str_of(path)))
        action = "leave out";
    ct_finding *finding = ct_result_report(
        result, "input/would-change", CT_NOTE, (ct_place){.file = path},
        "`crdtrim %s` would %s this file", ct_command_name(result->command), action);
    finding->always_fails = true;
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

void ct_command_record_voids(const ct_pass *pass, ct_result *result) {
    const ct_options *options = pass->options;
    /* An empty file in a folder matters only where there is some sign that it was to hold a CRD. */
    bool all_matter = options->select.against.len || (!ct_command_compares(options->command) &&
                                                      lacks_expected_crds(options, result));
    for (size_t i = 0; i < pass->voids.len; i++) {
        const ct_input *input = pass->voids.at[i];
        if (!all_matter && !input->named && !is_named_for_crds(&result->arena, input->path))
            continue;
        ct_finding *finding = ct_unseen_record(
            result, CT_UNSEEN_INPUT, (ct_place){.file = input->path}, "this input holds no object");
        ct_finding_advise(&result->arena, finding,
                          "check whether the command that wrote or fetched it has failed");
    }
}

void ct_command_run_pass(ct_pass *pass, ct_result *result) {
    ct_arena *arena = pass->arena = &result->arena;
    if (pass->output)
        ct_render_prove(pass, result);
    ct_pass_run(pass);
    if (pass->output)
        ct_repack(pass);
    else
        ct_rendered_merge(pass);
    result->crds = pass->results.crds;
    for (size_t i = 0; i < pass->results.findings.len; i++) {
        ct_finding *finding = pass->results.findings.at[i];
        ct_findings *list = finding->unseen ? &result->unseen : &result->findings;
        CT_PUSH(arena, *list, finding);
    }
    CT_APPEND(arena, result->problems, pass->results.problems);
    result->stream_error = pass->stream_error;
    result->accepted = pass->results.ignored;
    result->files = pass->inputs->files.len;
    result->skipped = pass->skipped;
    result->ignored_paths = pass->inputs->ignored.len;
    result->changed_files = pass->changed.len;
    add_packages(pass, result);
    result->total = ct_total_of(arena, result->crds, false);
    ct_command_record_voids(pass, result);
    for (size_t i = 0; i < result->crds.len; i++)
        result->estimate |= result->crds.at[i]->estimate;
    if (!pass->output)
        return;
    result->has_after = true;
    result->total_after = ct_total_of(arena, result->crds, true);
    for (size_t i = 0; pass->output->check && i < pass->changed.len; i++)
        report_dry_run(pass, result, pass->changed.at[i]);
}

void ct_command_require_crds(const ct_options *options, ct_result *result) {
    if (!lacks_expected_crds(options, result))
        return;
    result->is_withheld =
        ct_unseen_withhold(options, result, CT_UNSEEN_INPUT, CT_ERROR, "no CRD was checked");
    /* The rules do check a patch that lacks a group. */
    for (size_t i = 0; i < result->crds.len; i++)
        if (*result->crds.at[i]->crd.group)
            ct_unseen_record(
                result, CT_UNSEEN_INPUT, result->crds.at[i]->crd.place,
                "this CRD is incomplete, and is not checked: by its path, it is a patch or a test's assertion");
}
