#include "report/tables.h"

ct_grid ct_tables_tails(ct_arena *arena, const ct_digest *digest) {
    bool priced = false;
    for (size_t i = 0; i < digest->tails.len; i++)
        priced |= digest->tails.at[i]->saves.apply_bytes > 0;
    ct_grid grid = {.arena = arena, .title = "More findings", .note = "`--all` lists them."};
    ct_grid_column(&grid, "more", CT_RIGHT);
    ct_grid_column(&grid, "severity", CT_LEFT);
    ct_grid_column(&grid, "rule", CT_LEFT);
    if (priced) {
        ct_grid_column(&grid, "would save", CT_RIGHT);
        ct_grid_column(&grid, "memory", CT_RIGHT);
        grid.note =
            "`--all` lists them. ~ marks an estimate. The savings of different rules overlap.";
    }
    for (size_t i = 0; i < digest->tails.len; i++) {
        const ct_tail *tail = digest->tails.at[i];
        ct_grid_add_number(&grid, (int64_t)tail->hidden, false);
        ct_grid_add_inked(&grid, ct_severity_name(tail->severity), ct_ink_of(tail->severity));
        ct_grid_add(&grid, tail->rule);
        if (tail->saves.apply_bytes > 0) {
            ct_grid_add_bytes(&grid, tail->saves.apply_bytes, tail->estimate);
            ct_grid_add_bytes(&grid, tail->saves.heap_bytes, true);
        } else if (priced) {
            ct_grid_add(&grid, "");
            ct_grid_add(&grid, "");
        }
    }
    return grid;
}
