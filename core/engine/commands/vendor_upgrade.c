#include "engine/commands/vendor_upgrade.h"

#include "files/file.h"

static bool is_of_kind(const ct_finding *finding, ct_change_kind kind) {
    return strcmp(finding->rule, ct_change_rules[kind]) == 0;
}

/* `diff` lets these pass where nothing uses them, but a cluster may have more than the evidence. */
static bool is_removal(const ct_finding *finding) {
    return is_of_kind(finding, CT_KIND_CRD_REMOVED) ||
           is_of_kind(finding, CT_KIND_VERSION_REMOVED) ||
           is_of_kind(finding, CT_KIND_STORED_VERSION_REMOVED) ||
           is_of_kind(finding, CT_KIND_SERVED) || is_of_kind(finding, CT_KIND_REFUSED);
}

static void move_out_of_stage(ct_arena *arena, const ct_vendor_folder *folder, ct_place *place) {
    if (place->file && ct_path_below(place->file, folder->stage))
        *place = (ct_place){.file = ct_path_join(arena, folder->path, ct_path_name(place->file))};
}

static void run_diff(const ct_options *options, ct_result *result, const ct_vendor_folder *folder,
                     ct_result *diff) {
    ct_arena *arena = &result->arena;
    /* The configuration may well exclude a vendored folder from `check`. */
    ct_config config = *options->settings->config;
    config.exclude.len = 0;
    ct_settings settings = *options->settings;
    settings.config = &config;
    ct_options of_diff = *options;
    of_diff.settings = &settings;
    of_diff.invocation.command = CT_DIFF;
    of_diff.input.paths = of_diff.input.left_out = (ct_strvec){0};
    CT_APPEND(arena, of_diff.input.left_out, options->input.left_out);
    CT_PUSH(arena, of_diff.input.left_out, ct_path_real(arena, folder->stage));
    for (const char *const *side = CT_WORDS("old", "new"); *side; side++) {
        const char *path = ct_path_join(arena, folder->stage, *side);
        CT_PUSH(arena, of_diff.input.paths, path);
        /* It lists the unchanged files too, which are not staged. */
        CT_PUSH(arena, of_diff.input.left_out,
                ct_path_once_made(arena, ct_path_join(arena, path, CT_VENDOR_KUSTOMIZATION)));
    }
    result->run(&of_diff, diff);
}

void ct_vendor_upgrade_judge(const ct_options *options, ct_result *result,
                             const ct_vendor_folder *folder) {
    ct_arena *arena = &result->arena;
    ct_result diff;
    run_diff(options, result, folder, &diff);
    ct_arena_adopt(arena, &diff.arena);
    CT_APPEND(arena, result->problems, diff.problems);
    bool refuses = false;
    for (size_t i = 0; i < diff.findings.len; i++) {
        ct_finding *finding = diff.findings.at[i];
        bool breaks = finding->severity == CT_ERROR || is_removal(finding);
        if (!ct_rule_has_name(finding->rule, "diff") || (!breaks && finding->severity == CT_NOTE))
            continue;
        finding->severity = breaks && !options->vendor.accepts ? CT_ERROR : CT_WARNING;
        finding->is_settled = true;
        refuses |= finding->severity == CT_ERROR;
        move_out_of_stage(arena, folder, &finding->place);
        for (size_t k = 0; k < finding->also_in.len; k++)
            move_out_of_stage(arena, folder, &finding->also_in.at[k].place);
        CT_PUSH(arena, result->findings, finding);
    }
    ct_result_free(&diff);
    if (!refuses)
        return;
    ct_finding *finding = ct_result_report(
        result, CT_ID_VENDOR_REFUSED, CT_ERROR, (ct_place){0},
        "%s is left as it was, since the new result would drop or break some of what it has",
        folder->path);
    ct_finding_alternative(arena, finding, "what the other errors name",
                           "once the cluster has no such object any more, pass --accept");
}
