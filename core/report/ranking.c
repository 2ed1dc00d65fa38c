#include "report/ranking.h"

#include "base/table.h"

static ct_ranked crd_entry(const ct_crd_result *row) {
    return (ct_ranked){
        .group = ct_or_empty(row->crd.group),
        .row = row,
        .crds = 1,
        .bytes = row->cost.apply_bytes,
        .doc_bytes = row->cost.doc_bytes,
        .heap_bytes = row->cost.heap_bytes,
        .nodes = row->cost.schema_nodes,
        .toward_apply = row->defined_by ? 0 : row->cost.apply_bytes,
        .toward_etcd = row->cost.etcd_bytes,
        .cel_cost = row->cost.cel_cost,
        .estimate = row->estimate,
    };
}

static ct_ranked part_entry(ct_ranked above, const ct_breakdown_node *part) {
    above.bytes = above.toward_etcd = part->bytes;
    above.toward_apply = above.row->defined_by ? 0 : part->bytes;
    above.doc_bytes = part->doc_bytes;
    above.heap_bytes = part->heap_bytes;
    above.nodes = part->nodes;
    above.cel_cost = part->cel_cost;
    return above;
}

static void add_groups(ct_arena *arena, ct_ranking *ranking, const ct_report *report) {
    ct_table by_name = {0};

    for (size_t i = 0; i < report->result->total.distinct.len; i++) {
        ct_ranked crd = crd_entry(report->result->total.distinct.at[i]);
        ct_ranked *group = CT_ENTRY(&by_name, arena, ct_str_of(crd.group), ct_ranked);
        group->group = crd.group;
        group->crds++;
        group->bytes += crd.bytes;
        group->doc_bytes += crd.doc_bytes;
        group->heap_bytes += crd.heap_bytes;
        group->nodes += crd.nodes;
        group->toward_apply = CT_MAX(group->toward_apply, crd.toward_apply);
        group->toward_etcd = CT_MAX(group->toward_etcd, crd.toward_etcd);
        group->cel_cost = ct_cost_dearer(group->cel_cost, crd.cel_cost);
        group->estimate |= crd.estimate;
    }
    for (size_t i = 0; i < by_name.entries.len; i++)
        CT_PUSH(arena, ranking->entries, *(const ct_ranked *)by_name.entries.at[i]);
}

static int64_t size_of(const ct_breakdown_node *part, ct_measure measure) {
    return measure == CT_MEASURE_MEMORY ? part->heap_bytes : part->bytes;
}

/* A field is larger than any below it, so the search need not enter a small one. */
static size_t count_below(const ct_breakdown_node *part, ct_measure measure, int64_t floor) {
    size_t count = 0;
    for (size_t i = 0; i < part->part_count; i++)
        if (size_of(&part->parts[i], measure) >= floor)
            count += 1 + count_below(&part->parts[i], measure, floor);
    return count;
}

static size_t count_fields(ct_crd_results crds, ct_measure measure, int64_t floor) {
    size_t count = 0;
    for (size_t i = 0; i < crds.len; i++) {
        const ct_breakdown *breakdown = &crds.at[i]->breakdown;
        for (size_t v = 0; v < breakdown->version_count; v++)
            count += count_below(&breakdown->versions[v], measure, floor);
    }
    return count;
}

int64_t ct_ranking_field_floor(ct_crd_results crds, ct_measure measure, size_t most) {
    CT_BISECT(floor, UINT32_MAX, count_fields(crds, measure, (int64_t)floor) > most);
    return (int64_t)floor;
}

static void add_fields(ct_arena *arena, ct_ranking *ranking, const ct_ranked *above,
                       const ct_breakdown_node *part, ct_measure measure, int64_t floor) {
    for (size_t i = 0; i < part->part_count; i++) {
        const ct_breakdown_node *field = &part->parts[i];
        if (size_of(field, measure) < floor)
            continue;
        ct_ranked entry = part_entry(*above, field);
        entry.field =
            above->field ? ct_arena_printf(arena, "%s.%s", above->field, field->name) : field->name;
        CT_PUSH(arena, ranking->entries, entry);
        add_fields(arena, ranking, &entry, field, measure, floor);
    }
}

static void add_rows(ct_arena *arena, ct_ranking *ranking, const ct_report *report, ct_grouping by,
                     size_t most) {
    /* One below the floor, so that a tie for the last place fills the list. */
    int64_t floor =
        by == CT_BY_FIELD
            ? ct_ranking_field_floor(report->result->total.distinct, report->sort, most) - 1
            : 0;
    for (size_t i = 0; i < report->result->total.distinct.len; i++) {
        const ct_crd_result *row = report->result->total.distinct.at[i];
        if (by == CT_BY_CRD) {
            CT_PUSH(arena, ranking->entries, crd_entry(row));
            continue;
        }
        for (size_t v = 0; v < row->breakdown.version_count; v++) {
            ct_ranked entry = part_entry(crd_entry(row), &row->breakdown.versions[v]);
            entry.version = &row->breakdown.versions[v];
            if (by == CT_BY_VERSION)
                CT_PUSH(arena, ranking->entries, entry);
            else
                add_fields(arena, ranking, &entry, entry.version, report->sort, floor);
        }
    }
}

static int compare_entries(const void *a, const void *b) {
    return CT_ORDER(((const ct_ranked *)b)->weight, ((const ct_ranked *)a)->weight);
}

ct_ranking ct_ranking_of(ct_arena *arena, const ct_report *report, ct_grouping by, size_t most) {
    ct_ranking ranking = {0};
    if (by == CT_BY_GROUP)
        add_groups(arena, &ranking, report);
    else
        add_rows(arena, &ranking, report, by, most);
    for (size_t i = 0; i < ranking.entries.len; i++) {
        ct_ranked *entry = &ranking.entries.at[i];
        entry->weight = report->sort == CT_MEASURE_MEMORY ? entry->heap_bytes : entry->bytes;
    }
    CT_SORT(ranking.entries, compare_entries);
    size_t all = by == CT_BY_FIELD ? count_fields(report->result->total.distinct, report->sort, 0)
                                   : ranking.entries.len;
    if (ranking.entries.len > most)
        ranking.entries.len = most;
    ranking.omitted = all - ranking.entries.len;
    return ranking;
}
