#include "package/gaps.h"

#include "package/patch.h"
#include "package/printed.h"

#include <stdlib.h>

/* A gap is named if it weighs at least this part of the heaviest. */
enum { PART = 4, MOST_NAMED = 20 };

static void add(ct_package_files *files, ct_gap_kind kind, ct_place place, const char *what) {
    for (size_t i = 0; i < files->gaps.len; i++) {
        ct_unseen known = files->gaps.at[i].unseen;
        if (strcmp(known.place.file, place.file) == 0 && strcmp(known.what, what) == 0)
            return;
    }
    ct_unseen unseen = {place, ct_arena_strdup(files->arena, what)};
    CT_PUSH(files->arena, files->gaps, (ct_gap){unseen, kind});
    if (kind <= CT_GAP_UNBOUNDED)
        CT_PUSH(files->arena, files->unseen, unseen);
}

static void add_all(ct_package_files *files, ct_gap_kind kind, ct_unseen_list list) {
    for (size_t i = 0; i < list.len; i++)
        add(files, kind, list.at[i].place, list.at[i].what);
}

static int compare_weights(const void *a, const void *b) {
    return CT_ORDER((*(const ct_doubt *const *)b)->weight, (*(const ct_doubt *const *)a)->weight);
}

static void add_guessed(ct_package_files *files, ct_guesser *g, ct_rendering rendering) {
    const ct_chart *chart = files->chart;
    size_t of_rival = 0;
    if (chart->rival) {
        ct_guesser own = {.arena = g->arena, .chart = chart};
        ct_guesser other = {.arena = g->arena, .chart = chart->rival};
        rendering = chart->is_rendered ? ct_guess_rendering(&own) : rendering;
        of_rival = (size_t)llabs(ct_rendering_bytes(ct_guess_rendering(&other)) -
                                 ct_rendering_bytes(rendering));
    }
    add_all(files, CT_GAP_UNBOUNDED, g->unseen);
    CT_SORT(g->doubts, compare_weights);
    size_t heaviest = g->doubts.len ? CT_MAX(g->doubts.at[0]->weight, of_rival) : of_rival;
    if (of_rival && of_rival >= heaviest / PART)
        add(files, chart->cause_of_rival.kind, chart->cause_of_rival.unseen.place,
            chart->cause_of_rival.unseen.what);
    for (size_t i = 0;
         i < g->doubts.len && i < MOST_NAMED && g->doubts.at[i]->weight >= heaviest / PART; i++)
        add(files, CT_GAP_ACTION, ct_doubt_place(g->doubts.at[i]), g->doubts.at[i]->what);
}

/* Edits are carried over to saved output line by line, which a template's own layout defeats. */
static void add_untraced(ct_package_files *files, ct_arena *arena) {
    enum { NEGLIGIBLE = 32 << 10 };
    const ct_chart *chart = files->chart;
    ct_guesser g = {.arena = arena, .chart = chart, .branches = CT_EVERY_BRANCH};
    ct_table patches = {0};
    size_t bytes = 0;
    size_t untraced = 0;
    size_t most = 0;
    const ct_member *worst = NULL;
    for (size_t i = 0; i < chart->rendering.len; i++) {
        ct_rendered document = chart->rendering.at[i];
        const ct_patch *patch = ct_patch_for(&patches, &g, NULL, document);
        size_t own = patch ? ct_patch_untraced(patch, document.text) : 0;
        bytes += patch ? document.text.len : 0;
        untraced += own;
        worst = own > most ? document.template : worst;
        most = CT_MAX(own, most);
    }
    if (worst && untraced > NEGLIGIBLE && untraced > bytes / 20)
        add(files, CT_GAP_UNTRACED, (ct_place){.file = worst->path},
            "crdtrim cannot tell what an edit does to the CRDs that this template prints");
}

static void add_unread(ct_package_files *files, const ct_guesser *g) {
    const ct_chart *chart = files->chart;
    ct_guesser own = {.arena = g->arena, .chart = chart};
    const ct_guessed *all = g->manifests ? g->manifests : ct_guess_manifests(&own, false);
    for (size_t i = 0; i < chart->manifests.len; i++)
        if (all[i].text.len && ct_prints_unread_crd(files, i, &all[i]))
            add(files, CT_GAP_UNREAD_CRD, (ct_place){.file = chart->manifests.at[i].member->path},
                "this template prints a CRD that crdtrim cannot read without rendering it");
}

void ct_chart_find_gaps(ct_package_files *files, ct_guesser *guesser, ct_rendering rendering) {
    const ct_chart *chart = files->chart;
    if (!files->renderer)
        add_all(files, CT_GAP_UNLOADABLE, chart->unloadable);
    if (!chart->is_rendered)
        add_all(files, CT_GAP_DEPENDENCY, chart->missing);
    add_guessed(files, guesser, rendering);
    if (!files->renderer)
        add_unread(files, guesser);
    if (chart->is_rendered && !files->renderer)
        add_untraced(files, guesser->arena);
}
