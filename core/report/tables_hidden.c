#include "report/tables.h"

#include "report/phrase.h"

ct_grid ct_tables_hidden(ct_arena *arena, const ct_shortlist *shortlist) {
    bool priced = false;
    for (size_t i = 0; i < shortlist->groups.len; i++)
        priced |= shortlist->groups.at[i]->saves.apply_bytes > 0;
    ct_grid grid = {.arena = arena, .title = "More findings", .note = "`--all` lists them."};
    ct_grid_column(&grid, "more", CT_RIGHT);
    ct_grid_column(&grid, "severity", CT_LEFT);
    ct_grid_column(&grid, "rule", CT_LEFT);
    if (priced) {
        ct_grid_column(&grid, "would save", CT_RIGHT);
        ct_grid_column(&grid, "memory", CT_RIGHT);
        ct_grid_column(&grid, "giving up", CT_LEFT);
        grid.note =
            "`--all` lists them. ~ marks an estimate. The savings of different rules overlap.";
    }
    for (size_t i = 0; i < shortlist->groups.len; i++) {
        const ct_hidden_findings *group = shortlist->groups.at[i];
        ct_grid_add_number(&grid, (int64_t)group->hidden, false);
        ct_grid_add_styled(&grid, ct_severity_name(group->severity),
                           ct_term_style_of(group->severity));
        ct_grid_add(&grid, group->rule);
        if (group->saves.apply_bytes > 0) {
            ct_grid_add_bytes(&grid, group->saves.apply_bytes, group->estimate);
            ct_grid_add_bytes(&grid, group->saves.heap_bytes, true);
            const char *loss = ct_phrase_loss(arena, &(ct_remedy){.loss = group->loss});
            ct_grid_add(&grid, loss ? loss : "nothing");
        } else if (priced) {
            ct_grid_add(&grid, "");
            ct_grid_add(&grid, "");
            ct_grid_add(&grid, "");
        }
    }
    return grid;
}
