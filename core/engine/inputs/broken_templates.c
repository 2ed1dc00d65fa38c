#include "engine/inputs/broken_templates.h"

#include "crd/signs.h"
#include "files/file.h"
#include "manifest/template_literals.h"
#include "package/failures.h"

bool ct_helm_parses(const ct_inputs *inputs, ct_arena *scratch, const ct_input *input) {
    if (!input->roles.is_template)
        return false;
    if (input->roles.in_packages & CT_FILE_GIVEN_TO_TPL &&
        !(input->roles.in_packages & CT_FILE_PROCESSED))
        return true;
    /* Its chart was loaded without it, as when .helmignore names it. */
    for (size_t i = 0; !input->roles.packages.len && i < inputs->packages.len; i++)
        if (inputs->packages.at[i]->files &&
            ct_input_lies_below(input, inputs->packages.at[i]->folder))
            return false;
    return !input->real || ct_package_is_template(inputs->archives, scratch, input->route.path);
}

bool ct_helm_skips(const ct_input *input) {
    unsigned roles = input->roles.in_packages;
    return roles & CT_FILE_SWITCHED_OFF && !(roles & CT_FILE_SWITCHED_ON);
}

void ct_broken_chart_report(ct_result *result, const ct_input_package *package) {
    ct_arena *arena = &result->arena;
    ct_unseen failure = ct_chart_failure(arena, package->files);
    /* A subchart may use the helpers of its parent. */
    const char *around = ct_path_folder(arena, ct_path_absolute(arena, package->folder));
    bool is_subchart =
        strcmp(ct_path_name(around), "charts") == 0 &&
        ct_path_real(arena, ct_path_join(arena, ct_path_folder(arena, around), "Chart.yaml"));
    if (failure.what && !is_subchart)
        ct_result_report(result, CT_ID_BROKEN_TEMPLATE, CT_ERROR, failure.place, "%s",
                         failure.what);
}

ct_finding *ct_broken_template_finding(ct_arena *arena, const char *path, ct_str text) {
    ct_template_fault fault = ct_template_fault_of(arena, text, ct_crd_shows_in);
    if (!fault.why)
        return NULL;
    ct_finding *finding = ct_finding_new(arena, CT_ID_BROKEN_TEMPLATE, CT_ERROR,
                                         ct_place_in(path, text, fault.offset),
                                         "Helm cannot render this template: %s", fault.why);
    if (!fault.is_of_literal)
        ct_finding_advise(
            arena, finding,
            "mend the action or, if its braces are meant as text, write {{`{{`}} for them");
    else
        ct_finding_advise(arena, finding, "put the text in a `|` block, which may hold anything");
    return finding;
}
