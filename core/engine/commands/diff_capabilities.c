#include "engine/commands/diff_capabilities.h"

#include "engine/inputs/evidence_file.h"
#include "engine/inputs/packages.h"
#include "engine/inputs/release_charts.h"
#include "engine/inputs/render_output.h"
#include "engine/objects/submit.h"
#include "package/served_apis.h"

typedef struct trial {
    ct_result *result;
    const ct_read_side *now;
    ct_evidence_reader reader;
    ct_table groups; /* of both sides */
    ct_table known;  /* the texts of the chart's documents that the usage has */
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

static ct_table texts_of(ct_arena *arena, const ct_package_files *chart) {
    const ct_rendering *all = ct_package_rendering(chart);
    ct_table texts = {0};
    for (size_t i = 0; all && i < all->len; i++)
        ct_table_add(&texts, arena, all->at[i].text);
    return texts;
}

static void mark_superseded(const trial *t, ct_table before, ct_table after) {
    ct_usage *usage = t->reader.usage;
    for (size_t i = 0; i < usage->kept.len; i++) {
        ct_kept_document *doc = &usage->kept.at[i];
        ct_str text = ct_str_trim(doc->chunk.text);
        doc->is_superseded |=
            doc->is_rendered && ct_table_get(&before, text) && !ct_table_get(&after, text);
    }
}

static void compare(trial *t, ct_input_package *package, const ct_package_files *before,
                    const ct_package_files *after) {
    ct_arena *arena = &t->result->arena;
    if (before->error.what)
        return;
    if (after->error.what) {
        ct_result_add_change(
            t->result, (ct_change){.class_ = CT_CHANGE_BREAKING,
                                   .kind = CT_KIND_TEMPLATE,
                                   .place = after->error.place,
                                   .what = ct_arena_printf(arena, "once the cluster serves NEW, %s",
                                                           after->error.what)});
        return;
    }
    /* What is refused under OLD's APIs too is judged with the rest of the evidence. */
    judge_rendering(t, before, false);
    judge_rendering(t, after, true);
    ct_input_list printed = {0};
    ct_add_printed(t->result, package, before, &t->known, &printed);
    ct_add_printed(t->result, package, after, &t->known, &printed);
    for (size_t i = 0; i < printed.len; i++)
        ct_evidence_read_file(&t->reader, &printed.at[i]);
    mark_superseded(t, texts_of(arena, before), texts_of(arena, after));
}

static ct_strvec joined(ct_arena *arena, ct_strvec apis, ct_strvec more) {
    ct_strvec all = {0};
    CT_APPEND(arena, all, apis);
    CT_APPEND(arena, all, more);
    return all;
}

/* The APIs of other projects that the chart names: those of each group, and then all together. Each
 * entry is a ct_strvec. */
static ct_table other_apis(const trial *t, const ct_package_files *chart) {
    ct_arena *arena = &t->result->arena;
    ct_strvec named = ct_chart_named_apis(chart);
    ct_table sets = {0};
    ct_strvec all = {0};
    for (size_t i = 0; i < named.len; i++) {
        ct_str api = ct_str_of(named.at[i]);
        ct_str group = ct_str_cut(&api, '/');
        if (ct_table_get(&t->groups, group))
            continue;
        ct_strvec *own = CT_ENTRY(&sets, arena, group, ct_strvec);
        CT_PUSH(arena, *own, named.at[i]);
        CT_PUSH(arena, all, named.at[i]);
    }
    if (sets.len > 1)
        *CT_ENTRY(&sets, arena, CT_STR(""), ct_strvec) = all;
    return sets;
}

void ct_diff_capabilities(const ct_options *options, ct_result *result, const ct_sides *sides,
                          ct_usage *usage) {
    static const ct_saved_objects none;
    ct_arena *arena = &result->arena;
    ct_arena scratch = {0};
    trial t = {result,
               &sides->now,
               {.result = result, .usage = usage},
               .submitter = {{&scratch, .kubernetes = options->settings->kubernetes.minor},
                             &none,
                             .is_rendered = true}};
    for (size_t i = 0; i < result->crds.len; i++)
        ct_table_add(&t.groups, arena, ct_str_of(ct_or_empty(result->crds.at[i]->crd.group)));
    ct_strvec old = usage->api_versions;
    ct_strvec now = ct_catalog_list_apis(options, arena, &sides->now.inputs);
    ct_inputs charts = ct_inputs_find_charts(options, result, options->used_by, old);
    CT_FILTER(charts.packages, i, !ct_released_chart_over(result, charts.packages.at[i]->folder));
    CT_APPEND(arena, charts.packages, result->released_charts);
    for (size_t i = 0; i < charts.packages.len; i++) {
        ct_input_package *package = charts.packages.at[i];
        const ct_package_files *before = ct_chart_for_apis(options, result, package, old);
        if (!before)
            continue;
        if (!t.catalog.all.len)
            t.catalog = ct_catalog_find(options, arena, &sides->now.inputs, NULL);
        ct_package_add_words(before, &package->words);
        t.submitter.validator.quotable = &package->words;
        t.known = texts_of(arena, before);
        compare(&t, package, before, ct_chart_for_apis(options, result, package, now));
        ct_table others = other_apis(&t, before);
        for (size_t k = 0; k < others.entries.len; k++) {
            const ct_strvec *more = others.entries.at[k];
            compare(&t, package,
                    ct_chart_for_apis(options, result, package, joined(arena, old, *more)),
                    ct_chart_for_apis(options, result, package, joined(arena, now, *more)));
        }
    }
    ct_arena_free(&scratch);
}
