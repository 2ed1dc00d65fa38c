#include "compare/compare.h"

#include "compare/values.h"

typedef struct comparison {
    ct_arena *arena;
    ct_arena scratch;
    ct_table dependencies; /* that were compared */
    ct_table unreadable;   /* the relative paths of the files that were reported for such a part */
    ct_difference_handler *handler;
    void *context;
} comparison;

static void deliver(const comparison *c, const ct_item *old, const ct_item *now, ct_difference d) {
    const ct_item *either = now ? now : old;
    d.object = either->label;
    d.in_crd = either->is_crd;
    if (old && !d.old_place.file)
        d.old_place = old->place;
    if (now && !d.new_place.file)
        d.new_place = now->place;
    c->handler(c->context, &d);
}

static void add(comparison *c, ct_differences *found, ct_difference_kind kind,
                ct_difference_subject subject, const char *what) {
    CT_PUSH(&c->scratch, *found, (ct_difference){.kind = kind, .subject = subject, .what = what});
}

static void compare_refusals(comparison *c, const ct_item *old, const ct_item *now,
                             ct_differences *found) {
    if (now->refusal && now->refusal != old->refusal)
        add(c, found, CT_DIFF_NOW_REFUSED, CT_OF_OBJECT,
            ct_arena_printf(&c->scratch, "the API server refuses it in NEW: %s", now->refusal));
    else if (old->refusal && !now->refusal)
        add(c, found, CT_DIFF_NOW_ACCEPTED, CT_OF_OBJECT,
            ct_arena_printf(&c->scratch, "the API server refuses it in OLD: %s", old->refusal));
}

static void compare_pair(comparison *c, const ct_item *old, const ct_item *now) {
    ct_arena *scratch = &c->scratch;
    ct_differences found = {0};
    bool are_crds = old->is_crd && now->is_crd;
    if (now->label) {
        ct_compare_values(scratch, &old->snapshot, &now->snapshot, are_crds,
                          old->is_template || now->is_template, &found);
        ct_compare_outlines(scratch, old->outline, now->outline, are_crds, &found);
        compare_refusals(c, old, now, &found);
    }
    if (old->conditions != now->conditions)
        add(c, &found, CT_DIFF_CHANGED, CT_OF_ACTIONS,
            "the Helm conditions that earlier documents put it under differ");
    else if (old->variables != now->variables)
        add(c, &found, CT_DIFF_UNKNOWN, CT_OF_ACTIONS,
            "it may use variables of earlier documents, which differ");
    if (now->actions.len)
        ct_compare_dependencies(c->arena, &c->dependencies, old->home, now->home, now->actions,
                                scratch, &found);
    for (size_t i = 0; i < found.len; i++)
        deliver(c, old, now, found.at[i]);
    ct_arena_reset(scratch);
}

/* One of the two is NULL. */
static void report_unpaired(comparison *c, const ct_item *old, const ct_item *now) {
    const ct_item *item = now ? now : old;
    ct_difference d = {.kind = now ? CT_DIFF_ADDED : CT_DIFF_REMOVED,
                       .what = now ? "it is in NEW and not in OLD" : "it is in OLD and not in NEW"};
    if (!item->label) {
        void **reported = ct_table_put(&c->unreadable, c->arena, ct_str_of(item->relative));
        if (*reported && old)
            return;
        *reported = c;
        d.kind = CT_DIFF_UNKNOWN;
        d.what =
            now ? "no object can be read in this part of a template, and OLD has no equal part"
                : "no object can be read in this part of a template, and NEW has no equal part";
    }
    deliver(c, old, now, d);
}

void ct_compare(ct_side *old, ct_side *now, ct_difference_handler *handler, void *context) {
    comparison c = {.arena = now->arena, .handler = handler, .context = context};
    for (size_t i = 0; i < old->items.len; i++) {
        ct_item *item = old->items.at[i];
        void **slot = ct_table_put(&now->by_key, now->arena, item->key);
        ct_item *twin = *slot;
        if (!twin || !twin->label != !item->label)
            continue;
        *slot = twin->next_alike;
        item->twin = twin;
        twin->twin = item;
        compare_pair(&c, item, twin);
    }
    for (size_t i = 0; i < now->items.len; i++)
        if (!now->items.at[i]->twin)
            report_unpaired(&c, NULL, now->items.at[i]);
    for (size_t i = 0; i < old->items.len; i++)
        if (!old->items.at[i]->twin)
            report_unpaired(&c, old->items.at[i], NULL);
    ct_arena_free(&c.scratch);
}
