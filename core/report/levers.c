#include "report/levers.h"

static void pull(ct_lever *lever, const ct_cost *before, const ct_cost *after) {
    if (after->apply_bytes == 0 || after->apply_bytes >= before->apply_bytes)
        return;
    ct_cost_add(&lever->saves, before, 1);
    ct_cost_add(&lever->saves, after, -1);
    lever->crds++;
}

static int compare_levers(const void *left, const void *right) {
    const ct_lever *a = left;
    const ct_lever *b = right;
    int order = CT_ORDER(b->saves.heap_bytes, a->saves.heap_bytes);
    return order ? order : strcmp(a->id, b->id);
}

ct_levers ct_levers_of(ct_arena *arena, const ct_report *report) {
    ct_lever all[] = {
        {.id = "docs", .action = "remove documentation", .command = "crdtrim strip -i PATH"},
        {.id = "stub-unserved",
         .action = "stub unserved versions",
         .command = "crdtrim strip --stub-unserved -i PATH"},
        {.id = "storage-only",
         .action = "keep only storage versions",
         .command = "crdtrim strip --drop-version [CRD:]NAME -i PATH"},
    };
    for (size_t i = 0; i < report->rows.len; i++) {
        const ct_row *row = report->rows.at[i];
        pull(&all[0], &row->cost, &row->without_docs);
        pull(&all[1], &row->cost, &row->stubbed);
        pull(&all[2], &row->cost, &row->storage_only);
    }
    ct_levers levers = {0};
    for (size_t i = 0; i < CT_LENGTH(all); i++)
        if (all[i].crds)
            CT_PUSH(arena, levers, all[i]);
    CT_SORT(levers, compare_levers);
    return levers;
}
