#include "package/searched.h"

#include "package/guess.h"

void ct_searched_add(ct_searched *searched, ct_arena *arena, const ct_package_files *files,
                     const ct_table *rewritten) {
    const ct_chart *chart = files->chart;
    ct_arena scratch = {0};
    ct_guesser g = {.arena = &scratch, .chart = chart, .rewritten = rewritten, .watches = true};
    ct_guesser longest = g;
    longest.branches = CT_LONGEST;
    const ct_guessed *by_values = ct_guess_manifests(&g, true);
    /* Many charts print their CRDs only if a value says so. */
    const ct_guessed *otherwise = g.has_choice ? ct_guess_manifests(&longest, true) : by_values;
    for (size_t i = 0; i < chart->manifests.len; i++) {
        const ct_guessed *guessed = by_values[i].searches ? &by_values[i] : &otherwise[i];
        if (!guessed->searches)
            continue;
        searched->path = searched->path ? searched->path : chart->manifests.at[i].member->path;
        searched->unfollowed += guessed->unfollowed;
        ct_rendering_add(&searched->rendering, arena, ct_str_of(chart->manifests.at[i].source),
                         (ct_str){ct_arena_copy(arena, guessed->text), guessed->text.len});
    }
    ct_arena_free(&scratch);
}
