#include "engine/inputs/own_use.h"

#include "engine/inputs/evidence_file.h"
#include "engine/inputs/kustomizations.h"
#include "engine/inputs/render_output.h"

static bool is_installed(const ct_input *input) {
    const ct_input_roles *roles = &input->roles;
    return roles->is_rendered || roles->built_by || roles->is_template || roles->in_chart ||
           roles->is_resource || input->named;
}

/* The command's own pass reports the file's mistakes, and may write over it. */
static void read_file(ct_evidence_reader *r, ct_watches *watches, ct_input input, bool is_printed) {
    ct_usage *usage = r->usage;
    ct_watches of_user = usage->watches;
    size_t spots = usage->blind_spots.len;
    input.named = false;
    input.real = NULL;
    usage->watches = *watches;
    ct_evidence_read_file(r, &input);
    *watches = usage->watches;
    usage->watches = of_user;
    /* What an operator's own scripts and programs do with its CRDs shows in its roles. */
    CT_FILTER(usage->blind_spots, i,
              i < spots || (!is_printed && usage->blind_spots.at[i].kind.len));
    for (size_t i = spots; input.roles.is_template && i < usage->blind_spots.len; i++)
        usage->blind_spots.at[i].advice =
            "pass --render, so that Helm prints the chart's own objects";
}

ct_watches ct_own_use_read(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                           ct_usage *usage) {
    ct_watches watches = {0};
    ct_usage of_examples = {.arena = &result->arena};
    ct_evidence_reader installed = {.result = result, .usage = usage};
    ct_evidence_reader examples = {.result = result, .usage = &of_examples};
    usage->arena = &result->arena;
    ct_inputs own = *inputs;
    own.files = (ct_input_list){0};
    CT_APPEND(&result->arena, own.files, inputs->files);
    ct_overlays_of(options, result, &own);
    for (size_t i = 0; i < inputs->packages.len; i++)
        ct_add_printed(result, inputs->packages.at[i], inputs->packages.at[i]->files, NULL,
                       &own.files);
    for (size_t i = 0; i < own.files.len; i++) {
        const ct_input *input = &own.files.at[i];
        if (!input->verbatim)
            read_file(is_installed(input) ? &installed : &examples, &watches, *input,
                      input->roles.is_template && options->input.render);
    }
    return watches;
}
