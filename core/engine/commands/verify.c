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
    finding->version = d->version;
    finding->field = d->field ? d->field : d->path;
    if (d->detail)
        CT_PUSH(arena, finding->details, d->detail);
    if (d->no_op)
        ct_finding_detail(arena, finding, "the API server stores the same either way");
    if (d->kind == CT_DIFFERENCE_UNKNOWN) {
        result->undecided = true;
        ct_finding_advise(arena, finding, "pass --render, to compare what Helm prints");
    }
}

/* One comparison of the two sides. */
typedef struct verifier {
    ct_result *result;
    const ct_sides *sides;
    ct_differences found; /* in the result's arena */
} verifier;

static void add(verifier *v, ct_difference d) {
    ct_arena *arena = &v->result->arena;
    const char **texts[] = {&d.version, &d.field, &d.path, &d.what, &d.detail};
    for (size_t i = 0; i < CT_LENGTH(texts); i++)
        *texts[i] = ct_arena_strdup(arena, *texts[i]);
    CT_PUSH(arena, v->found, d);
}

/* An object that one side lacks may lie in what could not be read of it. */
static void add_if_grounded(void *context, const ct_difference *d) {
    verifier *v = context;
    if (!(v->sides->now.has_problems && id_of(d) == CT_ID_VERIFY_MISSING) &&
        !(v->sides->old.has_problems && id_of(d) == CT_ID_VERIFY_ADDED))
        add(v, *d);
}

/* A loosening does not count: it is still open whether that is all. */
static bool is_decisive(const ct_difference *d) {
    return severity_of(d) == CT_ERROR && d->kind != CT_DIFFERENCE_LOOSENED;
}

/* A CRD that has an error already needs no word on its release. */
static void add_of_release(void *context, const ct_difference *d) {
    const ct_differences *found = &((const verifier *)context)->found;
    for (size_t i = 0; d->object && i < found->len; i++) {
        const ct_difference *known = &found->at[i];
        if (is_decisive(known) && known->in_crd && known->object &&
            strcmp(known->object, d->object) == 0)
            return;
    }
    add_if_grounded(context, d);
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

static bool has_failed(const verifier *v) {
    for (size_t i = 0; i < v->found.len; i++)
        if (is_decisive(&v->found.at[i]))
            return true;
    for (size_t i = 0; i < v->result->findings.len; i++)
        if (v->result->findings.at[i]->severity == CT_ERROR)
            return true;
    return v->result->problems.len > 0;
}

static bool is_in_doubt(const verifier *v) {
    for (size_t i = 0; i < v->found.len; i++)
        if (v->found.at[i].kind == CT_DIFFERENCE_UNKNOWN)
            return true;
    return false;
}

static void compare_searches(const ct_options *options, verifier *v) {
    ct_render_change change =
        ct_render_compare(options, v->result, &v->sides->old.inputs, &v->sides->now.inputs);
    /* A loosening or a change without effect would explain the difference. */
    bool is_sure = change.is_sure && !v->found.len && !v->result->findings.len;
    if (change.path)
        add(v,
            (ct_difference){
                .kind = is_sure ? CT_DIFFERENCE_CHANGED : CT_DIFFERENCE_UNKNOWN,
                .subject = CT_OF_ACTIONS,
                .what = ct_arena_printf(
                    &v->result->arena,
                    "this template searches or parses the text of a CRD, and what it prints %s in more than documentation",
                    is_sure ? "differs" : "may differ"),
                .new_place = {.file = change.path}});
}

/* Its `sides` are NULL if one could not be read. */
static verifier compare_sides(const ct_options *options, ct_result *result, bool renders) {
    ct_sides *sides = ct_sides_read(options, result,
                                    &(ct_sides_request){.needs.keeps_aliases = true,
                                                        .needs.builds = CT_BUILD_NOTHING,
                                                        .scrutiny = CT_FOR_VERDICT,
                                                        .renders = renders});
    verifier v = {result, sides, .found = {0}};
    if (!sides)
        return v;
    if (!sides->old.objects.items.len && !sides->now.objects.items.len && !result->problems.len)
        ct_result_fail(result, "neither OLD nor NEW holds an object, so nothing was compared");
    ct_compare(&sides->old.objects, &sides->now.objects, options->input.render && !renders,
               add_if_grounded, &v);
    ct_verify_releases(options, result, sides, renders, add_of_release, &v);
    ct_unseen_list faults = ct_side_new_faults(&sides->old.objects, &sides->now.objects);
    ct_unseen_list entries = ct_diff_kustomizations(result, sides);
    CT_APPEND(&result->arena, faults, entries);
    for (size_t i = 0; i < faults.len; i++)
        add(&v, (ct_difference){.kind = CT_DIFFERENCE_CHANGED,
                                .subject = CT_OF_ACTIONS,
                                .what = faults.at[i].what,
                                .new_place = faults.at[i].place});
    if (!renders && !is_in_doubt(&v) && !has_failed(&v))
        compare_searches(options, &v);
    record_outcomes(&sides->old.objects);
    result->has_after = true;
    result->total_after = ct_total_of(&result->arena, sides->now.crds, false);
    return v;
}

static ct_str key_of(ct_arena *arena, const ct_difference *d) {
    return ct_str_printf(arena, "%s\n%s\n%s", ct_or_empty(d->object), ct_or_empty(d->version),
                         d->what);
}

/* Helm shows only what the given values switch on, so it is asked only about what is in doubt.
 * Gives the sure differences of the sources, and those of what Helm prints. */
static ct_differences settle_with_helm(const ct_options *options, const verifier *of_sources) {
    ct_result *result = of_sources->result;
    ct_arena *arena = &result->arena;
    ct_result rendered = {.command = CT_VERIFY};
    ct_differences printed = compare_sides(options, &rendered, true).found;
    ct_arena_adopt(arena, &rendered.arena);
    ct_arena_adopt(arena, &rendered.archives.arena);
    ct_result_free(&rendered);
    CT_APPEND(arena, result->problems, rendered.problems);
    if (rendered.problems.len)
        return of_sources->found;
    CT_APPEND(arena, result->findings, rendered.findings);
    ct_differences settled = {0};
    ct_table known = {0};
    for (size_t i = 0; i < of_sources->found.len; i++) {
        const ct_difference *d = &of_sources->found.at[i];
        if (d->kind == CT_DIFFERENCE_UNKNOWN)
            continue;
        CT_PUSH(arena, settled, *d);
        ct_table_add(&known, arena, key_of(arena, d));
    }
    for (size_t i = 0; i < printed.len; i++)
        if (printed.at[i].kind != CT_DIFFERENCE_LOOSENED ||
            !ct_table_get(&known, key_of(arena, &printed.at[i])))
            CT_PUSH(arena, settled, printed.at[i]);
    return settled;
}

bool ct_run_verify(const ct_options *options, ct_result *result) {
    const ct_strvec *paths = &options->input.paths;
    if (paths->len != 2)
        return ct_result_fail(result, "verify takes two paths: OLD and NEW");
    verifier v = compare_sides(options, result, false);
    if (!v.sides)
        return false;
    bool can_read_again =
        ct_path_real(&result->arena, paths->at[0]) && ct_path_real(&result->arena, paths->at[1]);
    bool asks_helm = options->input.render && is_in_doubt(&v) && can_read_again && !has_failed(&v);
    ct_differences found = asks_helm ? settle_with_helm(options, &v) : v.found;
    for (size_t i = 0; i < found.len; i++)
        report(result, &found.at[i]);
    return true;
}
