#include "engine/commands/diff_capabilities.h"

#include "engine/inputs/packages.h"
#include "engine/inputs/render_output.h"
#include "engine/objects/submit.h"
#include "package/files.h"

typedef struct trial {
    ct_result *result;
    const ct_read_side *now;
    ct_catalog catalog;
    ct_submitter submitter;
    ct_table refusals; /* those that NEW has been seen to make */
} trial;

static void add_refusal(const trial *t, const ct_catalog_crd *crd, const char *template,
                        const char *why) {
    ct_arena *arena = &t->result->arena;
    ct_change change = {
        .class_ = CT_CHANGE_BREAKING,
        .kind = CT_KIND_TEMPLATE,
        .place.file = template,
        .what = "once the cluster serves NEW, a chart prints an object that NEW refuses"};
    for (size_t i = 0; i < t->now->crds.len; i++)
        if (strcmp(t->now->crds.at[i]->crd.name, crd->name) == 0)
            change.crd = &t->now->crds.at[i]->crd;
    CT_PUSH(arena, change.objects,
            (ct_affected){change.place, crd->kind, "", CT_FATE_REFUSED, CT_IMPACT_SEEN,
                          ct_arena_printf(arena, "is refused: %s", why)});
    ct_result_add_change(t->result, change);
}

/* Each is a clause. */
static ct_strvec refusals_of(const trial *t, const ct_catalog_crd *crd, const ct_object *object) {
    ct_arena *arena = t->submitter.validator.arena;
    ct_submitted submitted = ct_submit(&t->submitter, crd, object);
    ct_strvec refusals = {0};
    if (!submitted.version)
        CT_PUSH(arena, refusals, "NEW does not serve its kind in that version");
    for (size_t i = 0; i < submitted.verdict.objections.len; i++)
        if (submitted.verdict.objections.at[i].kind != CT_OBJECTION_UNCHECKED)
            CT_PUSH(arena, refusals,
                    ct_violation_clause(arena, &submitted.verdict.objections.at[i].violation));
    return refusals;
}

static void judge_document(trial *t, const ct_rendered *document, const char *template,
                           bool reports) {
    ct_arena *arena = t->submitter.validator.arena;
    const ct_tree *tree =
        ct_tree_read(arena, ct_str_printf(arena, "%.*s\n", CT_FMT(document->text)), CT_SYNTAX_YAML);
    ct_objects objects = ct_objects_find(arena, tree->error ? NULL : tree->root);
    for (size_t i = 0; i < objects.list.len; i++) {
        const ct_object *object = &objects.list.at[i];
        const ct_catalog_crd *crd = ct_catalog_crd_of(&t->catalog, arena, object);
        ct_strvec refusals = crd ? refusals_of(t, crd, object) : (ct_strvec){0};
        for (size_t k = 0; k < refusals.len; k++) {
            ct_str key = ct_str_printf(arena, "%s %.*s %s %s", template,
                                       CT_FMT(object->api_version), crd->kind, refusals.at[k]);
            if (ct_table_add(&t->refusals, &t->result->arena, key) && reports)
                add_refusal(t, crd, template, refusals.at[k]);
        }
    }
}

static void judge_rendering(trial *t, const ct_package_files *chart, bool reports) {
    const ct_rendering *all = ct_package_rendering(chart);
    for (size_t i = 0; all && i < all->len; i++, ct_arena_reset(t->submitter.validator.arena))
        judge_document(t, &all->at[i],
                       all->at[i].template ? all->at[i].template->path : chart->folder, reports);
}

static bool are_same(ct_strvec a, ct_strvec b) {
    bool same = a.len == b.len;
    for (size_t i = 0; same && i < a.len; i++)
        same = strcmp(a.at[i], b.at[i]) == 0;
    return same;
}

void ct_diff_capabilities(const ct_options *options, ct_result *result, const ct_sides *sides,
                          ct_strvec old_apis) {
    ct_arena *arena = &result->arena;
    ct_strvec apis = ct_catalog_list_apis(options, arena, &sides->now.inputs);
    if (are_same(old_apis, apis))
        return;
    ct_inputs charts = ct_inputs_find_charts(options, result, options->used_by, old_apis);
    static const ct_saved_objects none;
    ct_arena scratch = {0};
    trial t = {result, &sides->now,
               .submitter = {{&scratch, .kubernetes = options->settings->kubernetes.minor},
                             &none,
                             .is_rendered = true}};
    for (size_t i = 0; i < charts.packages.len; i++) {
        ct_input_package *package = charts.packages.at[i];
        const ct_package_files *after = ct_chart_for_apis(options, result, package, apis);
        if (!after)
            continue;
        if (after->error.what) {
            ct_result_add_change(result, (ct_change){.class_ = CT_CHANGE_BREAKING,
                                                     .kind = CT_KIND_TEMPLATE,
                                                     .place = after->error.place,
                                                     .what = ct_arena_printf(
                                                         arena, "once the cluster serves NEW, %s",
                                                         after->error.what)});
            continue;
        }
        if (!t.catalog.all.len)
            t.catalog = ct_catalog_find(options, arena, &sides->now.inputs, NULL);
        ct_package_add_words(after, &package->words);
        t.submitter.validator.quotable = &package->words;
        /* What it prints under OLD too is judged with the rest of the evidence. */
        judge_rendering(&t, ct_chart_for_apis(options, result, package, old_apis), false);
        judge_rendering(&t, after, true);
    }
    ct_arena_free(&scratch);
}
