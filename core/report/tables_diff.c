#include "report/tables.h"

#include "base/units.h"
#include "report/phrase.h"

static ct_term_style style_of(ct_change_class class_) {
    if (class_ == CT_CHANGE_BREAKING)
        return CT_TERM_ERROR;
    return class_ == CT_CHANGE_RISKY ? CT_TERM_WARNING : CT_TERM_PLAIN;
}

/* "1,060 field-added, 40 deprecation", the most frequent first. It uses the counts up. */
static const char *list_kinds(ct_arena *arena, int64_t counts[CT_KIND_COUNT]) {
    ct_buf out = {0};
    for (;;) {
        ct_change_kind most = 0;
        for (ct_change_kind kind = 0; kind < CT_KIND_COUNT; kind++)
            most = counts[kind] > counts[most] ? kind : most;
        if (!counts[most])
            return ct_buf_finish(&out, arena).ptr;
        ct_buf_printf(&out, "%s%s %s", out.len ? ", " : "", ct_show_number(arena, counts[most]),
                      ct_change_kind_id(most));
        counts[most] = 0;
    }
}

ct_grid ct_tables_change_counts(ct_arena *arena, const ct_report *report) {
    int64_t totals[CT_CHANGE_CLASSES] = {0};
    int64_t counts[CT_CHANGE_CLASSES][CT_KIND_COUNT] = {0};
    for (size_t i = 0; i < report->result->changes.len; i++) {
        const ct_change *change = report->result->changes.at[i];
        totals[change->class_]++;
        counts[change->class_][change->kind]++;
    }
    ct_grid grid = {.arena = arena,
                    .title = "Changes",
                    .note =
                        report->all ? NULL : "Each version counts on its own. `--all` lists them."};
    for (int class_ = CT_CHANGE_BREAKING; class_ >= CT_CHANGE_DOCS; class_--) {
        if (!totals[class_])
            continue;
        grid.rows++;
        ct_grid_add_styled(&grid, "class", ct_change_class_name(class_), style_of(class_));
        ct_grid_add_number(&grid, "count", totals[class_], false);
        ct_grid_add(&grid, "kinds", list_kinds(arena, counts[class_]));
    }
    return grid;
}

ct_grid ct_tables_every_change(ct_arena *arena, const ct_report *report) {
    ct_grid grid = {.arena = arena, .title = "Every change"};
    for (size_t i = 0; report->all && i < report->result->changes.len; i++) {
        const ct_change *change = report->result->changes.at[i];
        grid.rows++;
        ct_grid_add_styled(&grid, "class", ct_change_class_name(change->class_),
                           style_of(change->class_));
        ct_grid_add(&grid, "kind", ct_change_kind_id(change->kind));
        ct_grid_add(&grid, "change",
                    ct_arena_printf(
                        arena, "%s%s%s%s%s (%s)%s", change->crd ? change->crd->name : "",
                        change->version ? " " : "", ct_or_empty(change->version),
                        change->crd ? ": " : "", ct_change_message(arena, change),
                        ct_phrase_place(arena, change->place), ct_phrase_remark(arena, change)));
    }
    return grid;
}

ct_grid ct_tables_every_object(ct_arena *arena, const ct_report *report) {
    ct_grid grid = {.arena = arena, .title = "Every affected object"};
    for (size_t i = 0; report->all && i < report->result->changes.len; i++) {
        const ct_change *change = report->result->changes.at[i];
        for (size_t j = 0; j < change->objects.len; j++) {
            const ct_affected *object = &change->objects.at[j];
            grid.rows++;
            ct_grid_add(&grid, "effect", ct_fate_name(object->fate));
            ct_grid_add(&grid, "kind", ct_change_kind_id(change->kind));
            ct_grid_add(&grid, "object",
                        ct_arena_printf(arena, "%s: %s", ct_phrase_place(arena, object->place),
                                        ct_affected_message(arena, object)));
        }
    }
    return grid;
}
