#include "package/searched.h"

#include "package/guess.h"

static void add_text(ct_rendering *rendering, ct_arena *arena, const ct_chart_template *template,
                     ct_str text) {
    ct_rendering_add(rendering, arena, ct_chart_printed(template, ct_str_copy(arena, text)));
}

static void add_guesses(ct_searched *searched, ct_arena *arena, ct_guesser *g) {
    const ct_guessed *all = ct_guess_manifests(g, true);
    for (size_t i = 0; i < g->chart->manifests.len; i++) {
        const ct_chart_template *template = &g->chart->manifests.at[i];
        if (!all[i].searches.exist)
            continue;
        searched->path = searched->path ? searched->path : template->member->path;
        searched->unfollowed += all[i].searches.unfollowed;
        searched->answers += all[i].searches.answers;
        add_text(&searched->rendering, arena, template, all[i].text);
        for (size_t j = 0; j < all[i].searches.results.len; j++)
            add_text(&searched->results, arena, template, all[i].searches.results.at[j]);
    }
}

void ct_searched_add(ct_searched *searched, ct_arena *arena, const ct_package_files *files,
                     const ct_table *rewritten) {
    ct_arena scratch = {0};
    ct_guesser by_values = {
        .arena = &scratch, .chart = files->chart, .rewritten = rewritten, .watches = true};
    ct_guesser longest = by_values;
    longest.branches = CT_LONGEST;
    add_guesses(searched, arena, &by_values);
    /* Many charts print their CRDs only if a value says so. */
    if (by_values.has_choice)
        add_guesses(searched, arena, &longest);
    ct_arena_free(&scratch);
}
