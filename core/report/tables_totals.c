#include "report/tables.h"

#include "base/units.h"

typedef void add_figure(ct_grid *grid, const char *title, int64_t value, bool estimate);

typedef struct figure {
    const char *label;
    add_figure *add;
    int64_t before, after;
    bool estimate;
    bool always; /* shown although a rewrite left it as it was */
    bool is_hidden;
} figure;

/* Starts a row. `single` is the figure's title where there is no second one. */
static void add_figures(ct_grid *grid, const ct_result *result, const figure *f,
                        const char *single) {
    bool compares = ct_command_compares(result->command);
    const char *first = compares ? "old" : "before";
    grid->rows++;
    ct_grid_add(grid, "", f->label);
    f->add(grid, result->has_after ? first : single, f->before, f->estimate);
    if (result->has_after) {
        f->add(grid, compares ? "new" : "after", f->after, f->estimate);
        ct_grid_add_change(grid, f->before, f->after);
    }
}

static void add_range(ct_grid *grid, const char *title, ct_range range, bool estimate) {
    const char *text =
        ct_arena_printf(grid->arena, "%s to %s", ct_show_bytes(grid->arena, range.low),
                        ct_show_bytes(grid->arena, range.high));
    ct_grid_add_figure(grid, title, text, estimate);
}

static void add_rss(ct_grid *grid, const char *title, int64_t heap_bytes, bool estimate) {
    add_range(grid, title, ct_memory_rss(heap_bytes), estimate);
}

static void add_peak(ct_grid *grid, const char *label, ct_range peak) {
    grid->rows++;
    ct_grid_add(grid, "", label);
    add_range(grid, "", peak, true);
}

/* A cost that rests on an unknown size has 18 digits or more, which say nothing. */
static bool is_worth_showing(int64_t cel_cost) {
    return cel_cost >= 0 && cel_cost < INT64_MAX / 1000;
}

ct_grid ct_tables_totals(ct_arena *arena, const ct_report *report) {
    const ct_total *old = &report->result->total;
    const ct_total *new = &report->result->total_after;
    const ct_cost *a = &old->cost;
    const ct_cost *b = &new->cost;
    bool templated = report->result->estimate;
    const figure figures[] = {
        {"CRDs", ct_grid_add_number, old->crds, new->crds, false, false, false},
        {"API groups", ct_grid_add_number, old->groups, new->groups, false, false, false},
        {"versions", ct_grid_add_number, a->versions, b->versions, templated, false, false},
        {"served versions", ct_grid_add_number, a->served_versions, b->served_versions, templated,
         false, false},
        {"schema nodes", ct_grid_add_number, a->schema_nodes, b->schema_nodes, templated, false,
         false},
        {"source bytes", ct_grid_add_number, a->source_bytes, b->source_bytes, false, true, false},
        {"apply bytes", ct_grid_add_number, a->apply_bytes, b->apply_bytes, templated, true, false},
        {"memory (heap)", ct_grid_add_bytes, a->heap_bytes, b->heap_bytes, true, true, false},
        {"of it, inactive definitions", ct_grid_add_bytes, old->inactive_heap_bytes,
         new->inactive_heap_bytes, true, true,
         !old->inactive_heap_bytes && !new->inactive_heap_bytes},
        {"memory (RSS)", add_rss, a->heap_bytes, b->heap_bytes, true, true, false},
    };
    ct_grid grid = {
        .arena = arena,
        .title = report->result->partial ? "Totals of this batch of files" : "Totals",
        .note =
            templated
                ? "~ marks an estimate: memory, for each API server, and what depends on a chart's values."
                : "~ marks an estimate. Memory is for each API server.",
    };
    for (size_t i = 0; i < CT_LENGTH(figures) && (a->heap_bytes || b->heap_bytes); i++)
        if (!figures[i].is_hidden && (!report->result->has_after || figures[i].always ||
                                      figures[i].before != figures[i].after))
            add_figures(&grid, report->result, &figures[i], "");
    if (report->result->command == CT_SIZE && a->heap_bytes) {
        add_peak(&grid, "peak RSS, installing", old->peaks.install);
        add_peak(&grid, "peak RSS, upgrading", old->peaks.upgrade);
    }
    figure cel = {
        "highest CEL cost", ct_grid_add_number, a->cel_cost, b->cel_cost, false, false, false};
    bool has_changed = is_worth_showing(cel.after) && cel.after != cel.before;
    bool is_due = report->result->command == CT_DIFF
                      ? is_worth_showing(cel.after) && (cel.before || cel.after)
                      : cel.before && (!report->result->has_after || has_changed);
    if (is_due && is_worth_showing(cel.before))
        add_figures(&grid, report->result, &cel, "");
    return grid;
}

ct_grid ct_tables_packages(ct_arena *arena, const ct_report *report) {
    ct_grid grid = {.arena = arena, .title = "Packages"};
    for (size_t i = 0; i < report->result->packages.len; i++) {
        const ct_package_result *row = &report->result->packages.at[i];
        bool helm = row->before.type == CT_PACKAGE_HELM;
        figure packed = {.label = helm ? "Helm release Secret" : "OLM bundle",
                         .add = ct_grid_add_number,
                         .before = row->before.packed_bytes,
                         .after =
                             (report->result->has_after ? row->after : row->before).packed_bytes,
                         .estimate = true};
        add_figures(&grid, report->result, &packed, "bytes");
        ct_grid_add_share(&grid, "of limit", packed.after, helm ? CT_MAX_HELM : CT_MAX_OLM, true);
        ct_grid_add(&grid, "path", row->before.path);
        if (row->before.needs_rendering)
            grid.note =
                "Templates with logic are estimated for their default values; `--render` gives a closer figure.";
    }
    return grid;
}
