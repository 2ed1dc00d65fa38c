/* `verify`: turns each difference between two sets into a finding. */
#include "engine/commands/commands.h"

#include "compare/compare.h"
#include "engine/commands/diff_kustomizations.h"
#include "engine/commands/diff_releases.h"
#include "engine/pass/render_proof.h"

static ct_id id_of(const ct_difference *d) {
    if (d->kind == CT_DIFFERENCE_UNKNOWN)
        return CT_ID_VERIFY_UNKNOWN;
    if (d->kind == CT_DIFFERENCE_LOOSENED)
        return CT_ID_VERIFY_LOOSENED;
    if (d->subject == CT_OF_OBJECT && d->kind == CT_DIFFERENCE_ADDED)
        return CT_ID_VERIFY_ADDED;
    if (d->subject == CT_OF_OBJECT && d->kind == CT_DIFFERENCE_REMOVED)
        return CT_ID_VERIFY_MISSING;
    return d->no_op ? CT_ID_VERIFY_NO_OP : CT_ID_VERIFY_CHANGED;
}

static ct_severity severity_of(const ct_difference *d) {
    if (d->kind == CT_DIFFERENCE_UNKNOWN)
        return CT_WARNING;
    return d->no_op ? CT_NOTE : CT_ERROR;
}

static void report(ct_result *result, const ct_difference *d) {
    ct_arena *arena = &result->arena;
    ct_place place = d->new_place.file ? d->new_place : d->old_place;
    ct_finding *finding =
        ct_result_report(result, id_of(d), severity_of(d), place, "%s%s%s%s%s%s",
                         ct_or_empty(d->object), d->object ? ": " : "", d->version ? "in " : "",
                         ct_or_empty(d->version), d->version ? ", " : "", d->what);
    finding->crd = d->in_crd ? d->object : NULL;
    finding->version = ct_arena_strdup(arena, d->version);
    finding->field = ct_arena_strdup(arena, d->field ? d->field : d->path);
    if (d->detail)
        CT_PUSH(arena, finding->details, ct_arena_strdup(arena, d->detail));
    if (d->no_op)
        ct_finding_detail(arena, finding, "the API server stores the same either way");
    if (d->kind == CT_DIFFERENCE_UNKNOWN) {
        result->undecided = true;
        ct_finding_advise(arena, finding, "pass --render, to compare what Helm prints");
    }
}

typedef struct verifier {
    ct_result *result;
    const ct_sides *sides;
} verifier;

/* An object that one side lacks may lie in what could not be read of it. */
static void report_if_grounded(void *context, const ct_difference *d) {
    const verifier *v = context;
    if (!(v->sides->now.has_problems && id_of(d) == CT_ID_VERIFY_MISSING) &&
        !(v->sides->old.has_problems && id_of(d) == CT_ID_VERIFY_ADDED))
        report(v->result, d);
}

/* A CRD that has an error already needs no word on its release. */
static void report_of_release(void *context, const ct_difference *d) {
    const ct_result *result = ((const verifier *)context)->result;
    for (size_t i = 0; d->object && i < result->findings.len; i++) {
        const ct_finding *finding = result->findings.at[i];
        if (finding->severity == CT_ERROR && finding->id != CT_ID_VERIFY_LOOSENED && finding->crd &&
            strcmp(finding->crd, d->object) == 0)
            return;
    }
    report_if_grounded(context, d);
}

static void record_outcomes(const ct_side *old) {
    for (size_t i = 0; i < old->items.len; i++) {
        const ct_item *item = old->items.at[i];
        ct_crd_result *crd = item->crd.result;
        const ct_crd_result *twin = item->twin ? item->twin->crd.result : NULL;
        if (crd)
            crd->after =
                (ct_crd_outcome){.cost = twin ? twin->cost : (ct_cost){0}, .left_out = !twin};
    }
}

/* A loosening does not count: it is still open whether that is all. */
static bool has_error(const ct_result *result) {
    for (size_t i = 0; i < result->findings.len; i++)
        if (result->findings.at[i]->severity == CT_ERROR &&
            result->findings.at[i]->id != CT_ID_VERIFY_LOOSENED)
            return true;
    return result->problems.len > 0;
}

static void compare_searches(const ct_options *options, ct_result *result, const ct_sides *sides) {
    ct_render_change change =
        ct_render_compare(options, result, &sides->old.inputs, &sides->now.inputs);
    /* A loosening or a change without effect would explain the difference. */
    bool is_sure = change.is_sure && !result->findings.len;
    if (change.path)
        report(
            result,
            &(ct_difference){
                .kind = is_sure ? CT_DIFFERENCE_CHANGED : CT_DIFFERENCE_UNKNOWN,
                .subject = CT_OF_ACTIONS,
                .what = ct_arena_printf(
                    &result->arena,
                    "this template searches or parses the text of a CRD, and what it prints %s in more than documentation",
                    is_sure ? "differs" : "may differ"),
                .new_place = {.file = change.path}});
}

/* False if a side could not be read. */
static bool compare_sides(const ct_options *options, ct_result *result, bool renders) {
    ct_sides *sides = ct_sides_read(options, result,
                                    &(ct_sides_request){.needs.keeps_aliases = true,
                                                        .scrutiny = CT_FOR_VERDICT,
                                                        .renders = renders});
    if (!sides)
        return false;
    if (!sides->old.objects.items.len && !sides->now.objects.items.len && !result->problems.len)
        ct_result_fail(result, "neither OLD nor NEW holds an object, so nothing was compared");
    verifier v = {result, sides};
    ct_compare(&sides->old.objects, &sides->now.objects, report_if_grounded, &v);
    ct_verify_releases(options, result, sides, renders, report_of_release, &v);
    ct_unseen_list faults = ct_side_new_faults(&sides->old.objects, &sides->now.objects);
    ct_unseen_list entries = ct_diff_kustomizations(&result->arena, sides);
    CT_APPEND(&result->arena, faults, entries);
    for (size_t i = 0; i < faults.len; i++)
        report(result, &(ct_difference){.kind = CT_DIFFERENCE_CHANGED,
                                        .subject = CT_OF_ACTIONS,
                                        .what = faults.at[i].what,
                                        .new_place = faults.at[i].place});
    if (!renders && !result->undecided && !has_error(result))
        compare_searches(options, result, sides);
    record_outcomes(&sides->old.objects);
    result->has_after = true;
    result->total_after = ct_total_of(&result->arena, sides->now.crds, false);
    return true;
}

static bool has_same(ct_findings findings, const ct_finding *finding) {
    for (size_t i = 0; i < findings.len; i++)
        if (strcmp(findings.at[i]->identity, finding->identity) == 0)
            return true;
    return false;
}

/* Helm shows only what the given values switch on, so it is asked only about what is in doubt. */
static void settle_with_helm(const ct_options *options, ct_result *result) {
    ct_result rendered = {.command = CT_VERIFY};
    compare_sides(options, &rendered, true);
    ct_arena *arena = &result->arena;
    CT_APPEND(arena, result->problems, rendered.problems);
    if (!rendered.problems.len) {
        CT_FILTER(result->findings, i, result->findings.at[i]->id != CT_ID_VERIFY_UNKNOWN);
        result->undecided = rendered.undecided;
        ct_findings of_sources = result->findings;
        for (size_t i = 0; i < rendered.findings.len; i++) {
            ct_finding *finding = rendered.findings.at[i];
            if (finding->id != CT_ID_VERIFY_LOOSENED || !has_same(of_sources, finding))
                CT_PUSH(arena, result->findings, finding);
        }
    }
    ct_arena_adopt(arena, &rendered.arena);
    ct_arena_adopt(arena, &rendered.archives.arena);
    ct_result_free(&rendered);
}

bool ct_run_verify(const ct_options *options, ct_result *result) {
    const ct_strvec *paths = &options->input.paths;
    if (paths->len != 2)
        return ct_result_fail(result, "verify takes two paths: OLD and NEW");
    if (!compare_sides(options, result, false))
        return false;
    bool can_read_again =
        ct_path_real(&result->arena, paths->at[0]) && ct_path_real(&result->arena, paths->at[1]);
    if (options->input.render && result->undecided && can_read_again && !has_error(result))
        settle_with_helm(options, result);
    return true;
}
