#include "engine/commands/new_limits.h"

#include "engine/inputs/packages.h"
#include "engine/inputs/render_output.h"

ct_findings ct_new_limits_of_crd(const ct_doc *doc, const ct_crd *crd) {
    ct_loaded_rules rules =
        ct_rules_by_flag(doc->linter.scratch, doc->linter.rules, CT_RULE_LIMIT, true);
    ct_linter linter = ct_linter_beside(&doc->linter, &rules);
    ct_lint_crd(&linter, crd);
    return linter.findings;
}

static bool is_news(ct_findings old, const ct_finding *finding) {
    /* A guard's error is a breaking change already. */
    if (finding->rule_flags & CT_RULE_GUARD && finding->severity == CT_ERROR)
        return false;
    for (size_t i = 0; i < old.len; i++)
        if (strcmp(old.at[i]->rule, finding->rule) == 0 && old.at[i]->severity >= finding->severity)
            return false;
    return true;
}

void ct_new_limits_add(ct_arena *arena, ct_findings *news, ct_findings old, ct_findings now) {
    for (size_t i = 0; i < now.len; i++)
        if (is_news(old, now.at[i]))
            CT_PUSH(arena, *news, now.at[i]);
}

static ct_findings lint_set(ct_arena *arena, const ct_settings *settings, const ct_set *set) {
    ct_loaded_rules rules = ct_rules_by_flag(arena, &settings->enabled, CT_RULE_LIMIT, true);
    ct_linter linter = {.rules = &rules,
                        .policy = &settings->policy,
                        .limits = settings->limits,
                        .scratch = arena,
                        .keep = arena};
    ct_lint_set(&linter, set);
    return linter.findings;
}

static ct_findings lint_package(ct_arena *arena, const ct_input_package *package) {
    if (!package)
        return (ct_findings){0};
    return lint_set(
        arena, package->settings,
        &(ct_set){.packages = &package->before, .total = &(ct_cost){0}, .partial = true});
}

static size_t common_suffix(const char *a, const char *b) {
    size_t len = 0;
    for (size_t i = strlen(a), j = strlen(b); i && j && a[--i] == b[--j];)
        len++;
    return len;
}

/* The only package of OLD, or else the one whose path ends most alike, in a folder of that name. */
static const ct_input_package *forerunner_of(const ct_input_package *package, const ct_inputs *old,
                                             bool is_only) {
    const ct_input_package *best = NULL;
    size_t needed = is_only && old->packages.len == 1 ? 0 : strlen(ct_path_name(package->folder));
    for (size_t i = 0; i < old->packages.len; i++) {
        const ct_input_package *candidate = old->packages.at[i];
        size_t alike = common_suffix(candidate->folder, package->folder);
        if (candidate->files && candidate->type == package->type && alike >= needed) {
            best = candidate;
            needed = alike + 1;
        }
    }
    return best;
}

void ct_new_limits_of_sets(const ct_options *options, ct_result *result, ct_inputs *old,
                           ct_inputs *now, ct_findings *news) {
    ct_arena *arena = &result->arena;
    /* Rendering has measured them already. */
    if (!options->input.render) {
        ct_packages_load(options, result, old);
        ct_packages_load(options, result, now);
    }
    for (size_t i = 0; i < now->packages.len; i++) {
        const ct_input_package *package = now->packages.at[i];
        if (!package->files)
            continue;
        const ct_input_package *was = forerunner_of(package, old, now->packages.len == 1);
        ct_package before = package->before;
        before.packed_bytes = was ? was->before.packed_bytes : 0;
        CT_PUSH(arena, result->packages,
                (ct_package_result){before, package->before, package->settings});
        ct_new_limits_add(arena, news, lint_package(arena, was), lint_package(arena, package));
    }
    ct_set set = ct_total_as_set(&result->total, result->partial);
    ct_findings before = lint_set(arena, options->settings, &set);
    set = ct_total_as_set(&result->total_after, result->partial);
    ct_new_limits_add(arena, news, before, lint_set(arena, options->settings, &set));
}

void ct_new_limits_report(ct_result *result, ct_findings news, const ct_table *used) {
    for (size_t i = 0; i < news.len; i++) {
        const ct_finding *draft = news.at[i];
        /* Nothing breaks if the server refuses a CRD that nothing uses. */
        bool is_idle = used && draft->crd && !ct_table_get(used, ct_str_of(draft->crd));
        ct_finding finding = *draft;
        finding.severity = is_idle ? CT_MIN(draft->severity, CT_WARNING) : draft->severity;
        finding.rank = draft->severity == CT_ERROR ? -1 : 0;
        finding.place = ct_place_in_sources(result, draft->place);
        /* Only `check` tries a command before it prints it. */
        finding.remedies.len = 0;
        ct_finding_advise(&result->arena, &finding, "run `crdtrim check` on NEW, for the remedies");
        CT_PUSH(&result->arena, result->findings, CT_COPY(&result->arena, finding));
    }
}
