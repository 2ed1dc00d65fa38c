#include "report/tables.h"

#include "base/units.h"
#include "report/phrase.h"
#include "report/ranking.h"

enum { BAR_WIDTH = 12 };

void ct_tables_limit_cells(ct_grid *grid, const ct_report *report, int64_t apply_bytes,
                           int64_t etcd_bytes, bool estimate) {
    if (report->result->limits & CT_LIMIT_APPLY)
        ct_grid_add_share(grid, "apply", apply_bytes, CT_MAX_APPLY, estimate);
    if (report->result->limits & CT_LIMIT_ETCD)
        ct_grid_add_share(grid, "etcd", etcd_bytes, CT_MAX_ETCD, estimate);
}

/* Only a bar of bytes shades the documentation, whose share of memory is far smaller. */
static const char *bar(ct_arena *arena, const ct_ranked *entry, int64_t largest, bool of_bytes) {
    if (entry->weight <= 0)
        return "";
    int64_t length = (entry->weight * BAR_WIDTH + largest - 1) / largest;
    int64_t docs = of_bytes ? (entry->doc_bytes * length + entry->bytes / 2) / entry->bytes : 0;
    ct_buf text = {0};
    for (int64_t i = 0; i < length; i++)
        ct_buf_puts(&text, i < length - docs ? "█" : "░");
    return ct_buf_finish(&text, arena).ptr;
}

static const char *entry_name(ct_arena *arena, const ct_ranked *entry) {
    if (!entry->row)
        return *entry->group ? entry->group : "(no group)";
    const char *crd = ct_or_empty(entry->row->crd.name);
    const ct_breakdown_node *version = entry->version;
    if (!version)
        return crd;
    if (entry->field)
        return ct_arena_printf(arena, "%s %s %s", crd, version->name, entry->field);
    return ct_arena_printf(arena, "%s %s%s%s", crd, version->name,
                           version->storage ? " (storage)" : "",
                           version->served ? "" : " (not served)");
}

static bool shows_cel(const ct_report *report) {
    return report->by != CT_BY_FIELD && report->result->total.cost.cel_cost != 0;
}

static const char *legend(ct_arena *arena, const ct_report *report, size_t omitted) {
    ct_buf text = {0};
    if (omitted)
        ct_buf_printf(&text, "%s more; `--all` lists them. ",
                      ct_show_number(arena, (int64_t)omitted));
    ct_buf_puts(&text,
                report->sort == CT_MEASURE_BYTES ? "░ is documentation." : "The bar is memory.");
    if (report->result->limits & (CT_LIMIT_APPLY | CT_LIMIT_ETCD))
        ct_buf_printf(&text, " A limit's column gives the share of it that %s.",
                      report->by == CT_BY_GROUP ? "the largest CRD takes" : "is taken");
    if (shows_cel(report))
        ct_buf_puts(&text, " CEL is of a version's budget; one rule may use only a tenth of that.");
    return ct_buf_finish(&text, arena).ptr;
}

static void add_cel_share(ct_grid *grid, int64_t cost) {
    if (cost == CT_CEL_UNPRICED)
        ct_grid_add_figure(grid, "CEL", "?", false);
    else if (cost / 100 > CT_MAX_CEL_TOTAL)
        ct_grid_add_cell(grid, (ct_column){"CEL", CT_RIGHT}, ">10000%", CT_TERM_ERROR);
    else
        ct_grid_add_share(grid, "CEL", cost, CT_MAX_CEL_TOTAL, false);
}

ct_grid ct_tables_largest(ct_arena *arena, const ct_report *report) {
    static const char *const nouns[] = {[CT_BY_CRD] = "CRD",
                                        [CT_BY_GROUP] = "API group",
                                        [CT_BY_VERSION] = "version",
                                        [CT_BY_FIELD] = "field"};
    ct_ranking ranking = ct_ranking_of(arena, report, report->by, ct_tables_most(report));
    bool of_bytes = report->sort == CT_MEASURE_BYTES;
    ct_grid grid = {.arena = arena,
                    .title = ct_arena_printf(arena, "Largest %ss%s", nouns[report->by],
                                             of_bytes ? "" : " by memory"),
                    .note = legend(arena, report, ranking.omitted)};
    for (size_t i = 0; i < ranking.entries.len; i++) {
        const ct_ranked *entry = &ranking.entries.at[i];
        grid.rows++;
        ct_grid_add_number(&grid, "bytes", entry->bytes, entry->estimate);
        ct_grid_add_styled(&grid, "", bar(arena, entry, ranking.entries.at[0].weight, of_bytes),
                           CT_TERM_NOTE);
        ct_grid_add_percent(&grid, "docs", entry->doc_bytes, entry->bytes);
        ct_tables_limit_cells(&grid, report, entry->toward_apply, entry->toward_etcd,
                              entry->estimate);
        if (shows_cel(report))
            add_cel_share(&grid, entry->cel_cost);
        ct_grid_add_bytes(&grid, "memory", entry->heap_bytes, true);
        if (report->by == CT_BY_GROUP)
            ct_grid_add_number(&grid, "CRDs", entry->crds, false);
        ct_grid_add(&grid, nouns[report->by], entry_name(arena, entry));
    }
    return grid;
}

ct_grid ct_tables_levers(ct_arena *arena, const ct_report *report) {
    const ct_cost *total = &report->result->total.cost;
    ct_grid grid = {.arena = arena, .title = "What each lever would save on its own"};
    for (size_t i = 0; i < report->result->levers.len; i++) {
        const ct_lever *lever = &report->result->levers.at[i];
        grid.rows++;
        ct_grid_add(&grid, "lever", lever->action);
        ct_grid_add_bytes(&grid, "bytes", lever->saves.apply_bytes, report->result->estimate);
        ct_grid_add_percent(&grid, "", lever->saves.apply_bytes, total->apply_bytes);
        ct_grid_add_bytes(&grid, "memory", lever->saves.heap_bytes, true);
        ct_grid_add_percent(&grid, "", lever->saves.heap_bytes, total->heap_bytes);
        ct_grid_add(&grid, "gives up", ct_phrase_loss(arena, &lever->remedy));
        ct_grid_add_styled(&grid, "command", ct_remedy_print(arena, &lever->remedy),
                           CT_TERM_COMMAND);
    }
    if (report->result->total.crds > 1)
        grid.note = ct_arena_printf(
            arena,
            "Leaving out an unused CRD frees ~%s on average: `crdtrim select PATH --used-by MANIFESTS`. Deleting a CRD from a cluster deletes its objects.",
            ct_show_bytes(arena, ct_total_active_heap(&report->result->total) /
                                     report->result->total.crds));
    if (report->sort != CT_MEASURE_MEMORY &&
        report->result->crds.len > CT_MOST_CRDS_FOR_LOOSENING_LEVERS)
        grid.note = ct_arena_printf(
            arena, "For so many CRDs, only `--sort memory` prices loosening too.%s%s",
            grid.note ? " " : "", ct_or_empty(grid.note));
    return grid;
}
