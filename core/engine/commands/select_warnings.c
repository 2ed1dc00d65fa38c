#include "engine/commands/select_warnings.h"

/* A provider's groups share all labels but the first: s3.aws.upbound.io, ec2.aws.upbound.io. Those
 * of Kubernetes have no provider, and gateway.networking.k8s.io has no part in Ingress. */
static ct_str family_of(const char *group) {
    const char *rest = strchr(group, '.');
    const char *second = rest ? strchr(rest + 1, '.') : NULL;
    bool is_kubernetes = ct_str_ends(ct_str_of(group), ".k8s.io");
    return ct_str_of(!is_kubernetes && second && strchr(second + 1, '.') ? rest + 1 : group);
}

static ct_str key_of(ct_arena *arena, const char *group, const char *kind, const char *version) {
    return ct_str_printf(arena, "%s/%s/%s", group, kind, version);
}

static void warn_of_unoffered(ct_result *result, const ct_usage *usage) {
    ct_arena *arena = &result->arena;
    ct_table families = {0};
    ct_table by_kind = {0};
    ct_table served = {0}; /* by any copy */
    for (size_t i = 0; i < result->crds.len; i++) {
        ct_crd_result *row = result->crds.at[i];
        *ct_table_put(&families, arena, family_of(row->crd.group)) = row;
        *ct_table_put(&by_kind, arena, key_of(arena, row->crd.group, row->crd.kind, "")) = row;
        for (size_t v = 0; v < row->breakdown.version_count; v++)
            if (row->breakdown.versions[v].served)
                *ct_table_put(&served, arena,
                              key_of(arena, row->crd.group, row->crd.kind,
                                     row->breakdown.versions[v].name)) = row;
    }
    for (size_t i = 0; i < usage->uses.len; i++) {
        const ct_use *use = usage->uses.at[i];
        const ct_crd_result *row = ct_table_get(&by_kind, key_of(arena, use->group, use->kind, ""));
        if (!use->sure)
            continue;
        if (row && !ct_usage_is_computed(ct_str_of(use->version)) &&
            !ct_table_get(&served, key_of(arena, use->group, use->kind, use->version)))
            ct_result_report(result, CT_ID_NOT_OFFERED, CT_WARNING, use->place,
                             "%s is used at %s, which %s does not serve", use->kind, use->version,
                             row->crd.name)
                ->crd = row->crd.name;
        else if (!row && ct_table_get(&families, family_of(use->group)))
            ct_result_report(result, CT_ID_NOT_OFFERED, CT_WARNING, use->place,
                             "%s of %s is used, and no CRD offers it", use->kind, use->group);
    }
}

/* A selection of nothing is a mistake. That every CRD is unused may well be so. */
static void report_unmatched(const ct_options *options, ct_result *result, const char *pattern) {
    bool is_empty = result->crds.len && !options->select.lists_unused;
    const char *kind = NULL;
    for (size_t i = 0; i < result->crds.len; i++) {
        const ct_crd_result *row = result->crds.at[i];
        is_empty &= row->after.left_out;
        kind = ct_str_is_nocase(ct_str_of(pattern), row->crd.kind) ? row->crd.kind : kind;
    }
    ct_finding *finding = ct_result_report(
        result, CT_ID_UNMATCHED, is_empty ? CT_ERROR : CT_WARNING, (ct_place){0},
        "--match `%s` matches nothing%s", pattern, is_empty ? ", and no CRD is kept" : "");
    if (kind)
        ct_finding_advise(&result->arena, finding,
                          "to match that kind in any group, write --match '*/%s'", kind);
}

void ct_select_warn_of_patterns(const ct_options *options, ct_result *result) {
    const ct_strvec *patterns = &options->select.patterns;
    for (size_t i = 0; i < patterns->len; i++) {
        bool matches = false;
        for (size_t j = 0; !matches && j < result->crds.len; j++)
            matches =
                ct_patterns_find((ct_strvec){patterns->at + i, 1, 1}, &result->crds.at[j]->crd);
        if (!matches)
            report_unmatched(options, result, patterns->at[i]);
    }
}

static void warn_of_unmatched(const ct_options *options, ct_result *result, const ct_usage *usage) {
    ct_select_warn_of_patterns(options, result);
    bool used = !options->used_by.len || !result->crds.len || usage->metrics.len;
    for (size_t i = 0; i < result->crds.len; i++)
        used |= result->crds.at[i]->after.kept_for.place.file != NULL;
    if (!used)
        ct_result_report(result, CT_ID_UNMATCHED, CT_WARNING, (ct_place){0},
                         "--used-by shows no use of any of these CRDs");
}

static bool is_activated(const ct_usage *policy, const ct_crd_result *row) {
    return (row->defined_by && !row->awaits_activation) ||
           ct_usage_activation(policy, ct_str_of(row->crd.name));
}

void ct_select_check_policy(const ct_options *options, ct_result *result, const ct_usage *usage,
                            const ct_usage *policy) {
    const char *path = options->select.against.at[options->select.against.len - 1];
    /* It does not matter whether a CRD is in use, if the policy activates it anyway. */
    for (size_t i = 0; options->select.only_checks_policy && i < result->crds.len; i++)
        result->crds.at[i]->use_is_unseen &= !is_activated(policy, result->crds.at[i]);
    bool saw_any = false;
    for (size_t i = 0; i < result->total.distinct.len; i++) {
        const ct_crd_result *row = result->total.distinct.at[i];
        ct_str kind = ct_str_of(row->crd.kind);
        const ct_place *used_at = ct_usage_place(usage, ct_str_of(row->crd.group), kind);
        ct_object_count count = ct_metrics_count(&usage->metrics, ct_str_of(row->crd.name));
        if (!used_at && count.objects > 0)
            used_at = &count.place;
        if (ct_is_provider_config(kind) ||
            (!used_at && !ct_patterns_find(options->select.patterns, &row->crd)))
            continue;
        saw_any = true;
        if (is_activated(policy, row))
            continue;
        ct_finding *finding = ct_result_report(result, CT_ID_NOT_ACTIVATED, CT_ERROR,
                                               used_at ? *used_at : row->crd.place,
                                               "%s is %s, and the policy does not activate it",
                                               row->crd.name, used_at ? "used" : "matched");
        finding->crd = row->crd.name;
        ct_finding_advise(&result->arena, finding, "add it to spec.activate in %s", path);
    }
    if (saw_any)
        return;
    ct_finding *finding = ct_result_report(
        result, CT_ID_UNCHECKED_POLICY, CT_ERROR, (ct_place){.file = path},
        "this policy was not checked, since none of the provider's kinds was seen in use");
    ct_finding_advise(&result->arena, finding,
                      "add rendered manifests to --used-by, or name the kinds with --match");
}

static void warn_of_leftovers(const ct_pass *pass, const ct_pass_result *done, ct_result *result) {
    for (size_t i = 0; i < done->stale.len; i++)
        ct_result_report(
            result, CT_ID_LEFT_OVER, CT_WARNING, (ct_place){.file = done->stale.at[i]},
            "this file is not selected, but it was in the output folder already; remove it");
    for (size_t i = 0; pass->output->destination == CT_TO_FOLDER && done->changed.len &&
                       i < pass->inputs->files.len;
         i++) {
        const char *path = pass->inputs->files.at[i].path;
        if (ct_str_starts(ct_str_of(ct_path_name(path)), "kustomization."))
            ct_result_report(
                result, CT_ID_LEFT_OVER, CT_WARNING, (ct_place){.file = path},
                "this kustomization is copied as it is, and may name files that were left out");
    }
}

void ct_select_warn(const ct_pass *pass, const ct_pass_result *done, ct_result *result,
                    const ct_usage *usage) {
    warn_of_unoffered(result, usage);
    warn_of_unmatched(pass->options, result, usage);
    warn_of_leftovers(pass, done, result);
}
