#include "report/tables.h"

#include "report/phrase.h"

ct_grid ct_tables_hidden(ct_arena *arena, const ct_shortlist *shortlist) {
    bool priced = false;
    for (size_t i = 0; i < shortlist->groups.len; i++)
        priced |= shortlist->groups.at[i]->saves.apply_bytes > 0;
    ct_grid grid = {.arena = arena, .title = "More findings", .note = "`--all` lists them."};
    if (priced)
        grid.note =
            "`--all` lists them. ~ marks an estimate. The savings of different rules overlap.";
    for (size_t i = 0; i < shortlist->groups.len; i++) {
        const ct_hidden_findings *group = shortlist->groups.at[i];
        grid.rows++;
        ct_grid_add_number(&grid, "more", (int64_t)group->hidden, false);
        ct_grid_add_styled(&grid, "severity", ct_severity_name(group->severity),
                           ct_term_style_of(group->severity));
        ct_grid_add(&grid, "rule", group->rule);
        if (group->saves.apply_bytes > 0) {
            const char *loss = ct_phrase_loss(arena, &(ct_remedy){.loss = group->loss});
            ct_grid_add_bytes(&grid, "would save", group->saves.apply_bytes, group->estimate);
            ct_grid_add_bytes(&grid, "memory", group->saves.heap_bytes, true);
            ct_grid_add(&grid, "giving up", loss ? loss : "nothing");
        } else if (priced) {
            ct_grid_add_figure(&grid, "would save", "", false);
            ct_grid_add_figure(&grid, "memory", "", false);
            ct_grid_add(&grid, "giving up", "");
        }
    }
    return grid;
}
