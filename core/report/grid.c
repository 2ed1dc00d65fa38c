#include "report/grid.h"

#include "base/units.h"

#include <inttypes.h>
#include <stdlib.h>

void ct_grid_add_cell(ct_grid *grid, ct_column column, const char *text, ct_term_style style) {
    if (grid->rows == 1)
        CT_PUSH(grid->arena, grid->columns, column);
    CT_PUSH(grid->arena, grid->cells, (ct_cell){ct_or_empty(text), style});
}

static const char *mark(const ct_grid *grid, const char *figure, bool estimate) {
    return estimate ? ct_arena_printf(grid->arena, "~%s", figure) : figure;
}

void ct_grid_add_figure(ct_grid *grid, const char *title, const char *figure, bool estimate) {
    ct_grid_add_cell(grid, (ct_column){title, CT_RIGHT}, mark(grid, figure, estimate),
                     CT_TERM_PLAIN);
}

void ct_grid_add_number(ct_grid *grid, const char *title, int64_t value, bool estimate) {
    ct_grid_add_figure(grid, title, ct_show_number(grid->arena, value), estimate);
}

void ct_grid_add_bytes(ct_grid *grid, const char *title, int64_t value, bool estimate) {
    ct_grid_add_figure(grid, title, ct_show_bytes(grid->arena, value), estimate);
}

/* Only the whole is 100%: a CRD that is one byte over a limit must not read as if it fitted. */
static const char *percent(const ct_grid *grid, int64_t part, int64_t whole) {
    int64_t rounded = ct_percent(part, whole);
    if (rounded == 100)
        rounded += CT_ORDER(part, whole);
    if (rounded == 0 && part > 0)
        return "<1%";
    return ct_arena_printf(grid->arena, "%" PRId64 "%%", rounded);
}

void ct_grid_add_percent(ct_grid *grid, const char *title, int64_t part, int64_t whole) {
    ct_grid_add_figure(grid, title, percent(grid, part, whole), false);
}

void ct_grid_add_share(ct_grid *grid, const char *title, int64_t bytes, int64_t limit,
                       bool estimate) {
    const char *share = percent(grid, bytes, limit);
    ct_term_style style = bytes * 10 >= limit * 9 ? CT_TERM_WARNING : CT_TERM_PLAIN;
    ct_grid_add_cell(grid, (ct_column){title, CT_RIGHT},
                     mark(grid, share, estimate && share[0] != '<'),
                     bytes > limit ? CT_TERM_ERROR : style);
}

void ct_grid_add_change(ct_grid *grid, int64_t before, int64_t after) {
    if (before == after || before == 0) {
        ct_grid_add_figure(grid, "change", before == after ? "0%" : "new", false);
        return;
    }
    double change = 100.0 * (double)(after - before) / (double)before;
    int64_t rounded = ct_percent(llabs(after - before), before);
    bool fine = rounded < 10 || (rounded == 100 && after > 0);
    ct_grid_add_figure(grid, "change", ct_arena_printf(grid->arena, "%+.*f%%", fine, change),
                       false);
}
