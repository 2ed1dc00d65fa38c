#include "engine/select_warnings.h"

/* A provider's groups share all labels but the first: s3.aws.upbound.io, ec2.aws.upbound.io. */
static ct_str family_of(const char *group) {
    const char *rest = strchr(group, '.');
    const char *second = rest ? strchr(rest + 1, '.') : NULL;
    return ct_str_of(second && strchr(second + 1, '.') ? rest + 1 : group);
}

static bool serves(const ct_crd_result *row, const char *version) {
    for (size_t i = 0; i < row->breakdown.version_count; i++)
        if (row->breakdown.versions[i].served &&
            strcmp(row->breakdown.versions[i].name, version) == 0)
            return true;
    return strstr(version, "{{") != NULL;
}

static void warn_of_unoffered(ct_result *result, const ct_usage *usage) {
    ct_arena *arena = &result->arena;
    ct_table families = {0};
    ct_table by_kind = {0};
    for (size_t i = 0; i < result->crds.len; i++) {
        ct_crd_result *row = result->crds.at[i];
        *ct_table_put(&families, arena, family_of(row->crd.group)) = row;
        *ct_table_put(&by_kind, arena,
                      ct_str_of(ct_arena_printf(arena, "%s/%s", row->crd.group, row->crd.kind))) =
            row;
    }
    for (size_t i = 0; i < usage->uses.len; i++) {
        const ct_use *use = usage->uses.at[i];
        const ct_crd_result *row = ct_table_get(
            &by_kind, ct_str_of(ct_arena_printf(arena, "%s/%s", use->group, use->kind)));
        if (!use->sure)
            continue;
        if (row && !serves(row, use->version))
            ct_result_report(result, "select/not-offered", CT_WARNING, use->place,
                             "%s is used at %s, which %s does not serve", use->kind, use->version,
                             row->crd.name)
                ->crd = row->crd.name;
        else if (!row && ct_table_get(&families, family_of(use->group)))
            ct_result_report(result, "select/not-offered", CT_WARNING, use->place,
                             "%s of %s is used, and no CRD offers it", use->kind, use->group);
    }
}

static bool matches_some_crd(const ct_result *result, const char *pattern) {
    for (size_t i = 0; i < result->crds.len; i++) {
        const ct_summary *crd = &result->crds.at[i]->crd;
        if (ct_pattern_names(pattern, ct_str_of(crd->name), ct_str_of(crd->group),
                             ct_str_of(crd->kind)))
            return true;
    }
    return false;
}

static void warn_of_unmatched(const ct_options *options, ct_result *result) {
    const ct_strvec *patterns = &options->select.patterns;
    for (size_t i = 0; i < patterns->len; i++)
        if (!matches_some_crd(result, patterns->at[i]))
            ct_result_report(result, "input/unmatched", CT_WARNING, (ct_place){0},
                             "--match `%s` matches nothing", patterns->at[i]);
    bool used = !options->used_by.len;
    for (size_t i = 0; i < result->crds.len; i++)
        used |= result->crds.at[i]->after.kept_for.place.file != NULL;
    if (!used)
        ct_result_report(result, "input/unmatched", CT_WARNING, (ct_place){0},
                         "--used-by shows no use of any of these CRDs");
}

void ct_select_check_policy(const ct_options *options, ct_result *result, const ct_usage *usage,
                            const ct_usage *policy) {
    const ct_strvec *paths = &options->select.against;
    for (size_t i = 0; i < result->crds.len; i++) {
        const ct_crd_result *row = result->crds.at[i];
        ct_str kind = ct_str_of(row->crd.kind);
        const ct_use *use = ct_usage_of(usage, ct_str_of(row->crd.group), kind);
        if (!use || ct_is_provider_config(kind) ||
            ct_usage_activation(policy, ct_str_of(row->crd.name)))
            continue;
        ct_finding *finding =
            ct_result_report(result, "select/not-activated", CT_ERROR, use->place,
                             "%s is used, and the policy does not activate it", row->crd.name);
        finding->crd = row->crd.name;
        const char *advice = ct_arena_printf(&result->arena, "add it to spec.activate in %s",
                                             paths->at[paths->len - 1]);
        ct_finding_advise(&result->arena, finding, advice);
    }
}

static void warn_of_leftovers(const ct_pass *pass, ct_result *result) {
    for (size_t i = 0; i < pass->stale.len; i++)
        ct_result_report(
            result, "select/left-over", CT_WARNING, (ct_place){.file = pass->stale.at[i]},
            "this file is not selected, but it was in the output folder already; remove it");
    for (size_t i = 0; pass->output->destination == CT_TO_FOLDER && pass->changed.len &&
                       i < pass->inputs->files.len;
         i++) {
        const char *path = pass->inputs->files.at[i].path;
        if (ct_str_starts(ct_str_of(ct_path_name(path)), "kustomization."))
            ct_result_report(
                result, "select/left-over", CT_WARNING, (ct_place){.file = path},
                "this kustomization is copied as it is, and may name files that were left out");
    }
}

void ct_select_warn(const ct_pass *pass, ct_result *result, const ct_usage *usage) {
    warn_of_unoffered(result, usage);
    warn_of_unmatched(pass->options, result);
    warn_of_leftovers(pass, result);
}
