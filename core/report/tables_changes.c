#include "report/tables.h"

#include "base/table.h"
#include "base/units.h"
#include "report/phrase.h"

#include <stdlib.h>

typedef struct change {
    const ct_crd_result *row;
    int64_t bytes;

} change;

typedef CT_VEC(change) changes;

static int compare_changes(const void *a, const void *b) {
    return CT_ORDER(((const change *)b)->bytes, ((const change *)a)->bytes);
}

/* Puts the greatest first, each CRD once, cuts the list short, and gives the words for what was
 * cut.
 */
static const char *shorten(ct_arena *arena, size_t most, changes *list) {
    CT_SORT(*list, compare_changes);
    ct_table names = {0};
    CT_FILTER(*list, i,
              !list->at[i].row->name_is_known ||
                  ct_table_add(&names, arena, ct_str_of(list->at[i].row->crd.name)));
    if (list->len <= most)
        return NULL;
    int64_t omitted = (int64_t)(list->len - most);
    list->len = most;
    return ct_arena_printf(arena, "%s more; `--all` lists them.", ct_show_number(arena, omitted));
}

ct_grid ct_tables_trimmed(ct_arena *arena, const ct_report *report) {
    changes list = {0};
    for (size_t i = 0; i < report->result->crds.len; i++) {
        const ct_crd_result *row = report->result->crds.at[i];
        int64_t saved = row->cost.apply_bytes - row->after.cost.apply_bytes;
        if (saved)
            CT_PUSH(arena, list, (change){row, saved});
    }
    ct_grid grid = {.arena = arena,
                    .title = report->dry_run ? "Would trim" : "Trimmed",
                    .note = shorten(arena, ct_tables_most(report), &list)};
    for (size_t i = 0; i < list.len; i++) {
        const ct_crd_result *row = list.at[i].row;
        const ct_cost *after = &row->after.cost;
        grid.rows++;
        ct_grid_add_number(&grid, "bytes before", row->cost.apply_bytes, row->estimate);
        ct_grid_add_number(&grid, "after", after->apply_bytes, row->estimate);
        ct_tables_limit_cells(&grid, report, after->apply_bytes, after->etcd_bytes, row->estimate);
        ct_grid_add_percent(&grid, "docs kept", after->doc_bytes, row->cost.doc_bytes);
        ct_grid_add(&grid, "CRD", row->crd.name);
    }
    return grid;
}

ct_grid ct_tables_kept(ct_arena *arena, const ct_report *report) {
    ct_grid grid = {.arena = arena, .title = report->dry_run ? "Would keep" : "Kept"};
    ct_table said = {0}; /* copies that are kept for one reason share a row */
    for (size_t i = 0; i < report->result->crds.len; i++) {
        const ct_crd_result *row = report->result->crds.at[i];
        const char *why = ct_or_empty(row->after.kept_for.text);
        if (row->after.left_out ||
            (!ct_table_add(&said, arena, ct_str_printf(arena, "%s\n%s", row->crd.name, why)) &&
             row->name_is_known))
            continue;
        const char *place = ct_phrase_place(arena, row->after.kept_for.place);
        grid.rows++;
        ct_grid_add_bytes(&grid, "memory", row->cost.heap_bytes, true);
        ct_grid_add(&grid, "CRD", row->crd.name);
        ct_grid_add(&grid, "why", place ? ct_arena_printf(arena, "%s (%s)", why, place) : why);
    }
    return grid;
}

static const char *with_sign(ct_arena *arena, int64_t value, const char *figure) {
    return value > 0 ? ct_arena_printf(arena, "+%s", figure) : figure;
}

/* Starts a row. `titles` are those of the two sizes. */
static void add_growth(ct_grid *grid, const char *const *titles, const ct_cost *then,
                       const ct_cost *now, bool estimate) {
    ct_arena *arena = grid->arena;
    int64_t heap = now->heap_bytes - then->heap_bytes;
    grid->rows++;
    ct_grid_add_number(grid, titles[0], then->apply_bytes, estimate);
    ct_grid_add_number(grid, titles[1], now->apply_bytes, estimate);
    ct_grid_add_change(grid, then->apply_bytes, now->apply_bytes);
    ct_grid_add_figure(grid, "memory", with_sign(arena, heap, ct_show_bytes(arena, heap)), true);
}

ct_grid ct_tables_growth(ct_arena *arena, const ct_report *report) {
    static const ct_cost nothing = {0};
    ct_cost total = {0};
    changes list = {0};
    for (size_t i = 0; i < report->result->total.distinct.len; i++) {
        const ct_crd_result *row = report->result->total.distinct.at[i];
        const ct_cost *then = row->baseline ? row->baseline : &nothing;
        if (!row->is_inactive)
            ct_cost_add(&total, then, 1);
        else
            total.heap_bytes += then->heap_bytes;
        if (row->cost.apply_bytes != then->apply_bytes)
            CT_PUSH(arena, list, (change){row, row->cost.apply_bytes - then->apply_bytes});
    }
    ct_grid grid = {.arena = arena,
                    .title = "Growth over the baseline",
                    .note = shorten(arena, ct_tables_most(report), &list)};
    static const char *const titles[] = {"bytes then", "now"};
    for (size_t i = 0; i < list.len; i++) {
        const ct_crd_result *row = list.at[i].row;
        add_growth(&grid, titles, row->baseline ? row->baseline : &nothing, &row->cost,
                   row->estimate);
        ct_grid_add(&grid, "CRD", row->crd.name);
    }
    add_growth(&grid, titles, &total, &report->result->total.cost, report->result->estimate);
    ct_grid_add(&grid, "CRD", "all that were read");
    return grid;
}

static const char *explain_size(ct_arena *arena, const ct_crd_result *row) {
    enum { CAUSES_SHOWN = 2 };
    if (row->is_new || row->after.left_out)
        return ct_arena_printf(arena, "%s is %s", row->crd.name, row->is_new ? "new" : "gone");
    ct_buf out = {0};
    ct_buf_puts(&out, row->crd.name);
    for (size_t i = 0; i < row->after.growth.len && i < CAUSES_SHOWN; i++) {
        const ct_growth_cause *cause = &row->after.growth.at[i];
        ct_buf_printf(&out, "%s%s%s %s", i ? ", " : ": ", cause->version ? "version " : "",
                      cause->version ? cause->version : cause->field,
                      with_sign(arena, cause->bytes, ct_show_bytes(arena, cause->bytes)));
    }
    return ct_buf_finish(&out, arena).ptr;
}

ct_grid ct_tables_resized(ct_arena *arena, const ct_report *report) {
    static const size_t most[] = {5, 2};
    changes lists[2] = {0}; /* those that grew, and those that shrank */
    ct_table paired = {0};  /* a copy that has come or gone is no growth */
    for (size_t i = 0; i < report->result->crds.len; i++) {
        const ct_crd_result *row = report->result->crds.at[i];
        if (!row->is_new && !row->after.left_out)
            ct_table_add(&paired, arena, ct_str_of(row->crd.name));
    }
    for (size_t i = 0; i < report->result->crds.len; i++) {
        const ct_crd_result *row = report->result->crds.at[i];
        if ((row->is_new || row->after.left_out) && ct_table_get(&paired, ct_str_of(row->crd.name)))
            continue;
        int64_t growth = row->after.cost.apply_bytes - row->cost.apply_bytes;
        if (growth && !row->is_partial)
            CT_PUSH(arena, lists[growth < 0], (change){row, llabs(growth)});
    }
    ct_grid grid = {.arena = arena, .title = "What grew and shrank most"};
    for (size_t way = 0; way < CT_LENGTH(lists); way++) {
        if (shorten(arena, report->all ? SIZE_MAX : most[way], &lists[way]))
            grid.note = "`--all` lists the others.";
        for (size_t i = 0; i < lists[way].len; i++) {
            const ct_crd_result *row = lists[way].at[i].row;
            add_growth(&grid, CT_WORDS("bytes old", "new"), &row->cost, &row->after.cost,
                       row->estimate);
            ct_grid_add(&grid, "CRD, and where", explain_size(arena, row));
        }
    }
    return grid;
}
