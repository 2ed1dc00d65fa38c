#include "compare/compare.h"

#include "compare/values.h"

typedef struct comparison {
    ct_arena *arena;
    ct_arena scratch;
    size_t charts;         /* the fewest that either side holds whole */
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

/* What Helm does with an item, and as part of which chart. */
static const char *standing_of(const comparison *c, ct_arena *arena, const ct_item *item) {
    const ct_chart_file *file = item->in_chart;
    if (!file || file->use < CT_USE_CRDS)
        return "not installed";
    bool is_named = c->charts > 1;
    return ct_arena_printf(arena, "installed from %s%s%s%s", is_named ? file->chart->name : "",
                           is_named ? "/" : "", file->subchart,
                           file->use == CT_USE_CRDS ? "crds/" : "templates/");
}

/* What differs between two charts is no one object's. */
static void compare_charts(comparison *c, const ct_item *old, const ct_item *now) {
    ct_differences found = {0};
    ct_compare_charts(c->arena, &c->dependencies, old->home, now->home, &c->scratch, &found);
    for (size_t i = 0; i < found.len; i++)
        c->handler(c->context, &found.at[i]);
}

static void compare_pair(comparison *c, const ct_item *old, const ct_item *now) {
    ct_arena *scratch = &c->scratch;
    ct_differences found = {0};
    bool are_crds = old->is_crd && now->is_crd;
    if (now->label) {
        ct_compare_values(scratch, &old->snapshot, &now->snapshot, are_crds,
                          old->is_template || now->is_template, &found);
        ct_compare_outlines(scratch, old->outline, now->outline,
                            old->is_among_crds && now->is_among_crds, &found);
        ct_compare_objections(scratch, old->objections, now->objections, &found);
    }
    if (old->in_chart && now->in_chart) {
        const char *was = standing_of(c, scratch, old);
        const char *is = standing_of(c, scratch, now);
        if (strcmp(was, is) != 0)
            add(c, &found, CT_DIFF_CHANGED, CT_OF_OBJECT,
                ct_arena_printf(scratch, "it was %s and is %s", was, is));
        else if (old->home.chart && now->home.chart)
            compare_charts(c, old, now);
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
    /* `helm package` leaves it out. */
    if (c->charts && item->in_chart && item->in_chart->use == CT_USE_HIDDEN)
        return;
    ct_difference d = {.kind = now ? CT_DIFF_ADDED : CT_DIFF_REMOVED,
                       .what = now ? "it is in NEW and not in OLD" : "it is in OLD and not in NEW"};
    if (!item->label) {
        void **reported = ct_table_put(&c->unreadable, c->arena, ct_str_of(item->relative));
        if (*reported && old)
            return;
        *reported = c;
        d.kind = CT_DIFF_UNKNOWN;
        d.what = now ? "no object can be read in this part of the file, and OLD has no equal part"
                     : "no object can be read in this part of the file, and NEW has no equal part";
    }
    deliver(c, old, now, d);
}

static ct_str key_of(const comparison *c, const ct_item *item, bool with_standing) {
    if (!with_standing || !item->in_chart)
        return item->key;
    return ct_str_of(ct_arena_printf(c->arena, "%d %s %.*s", (int)item->in_chart->use,
                                     standing_of(c, c->arena, item), CT_FMT(item->key)));
}

/* Pairs the items that are still single; those with one key in their order. */
static void pair(const comparison *c, const ct_side *old, const ct_side *now, bool with_standing) {
    ct_table singles = {0};
    for (size_t i = now->items.len; i-- > 0;) {
        ct_item *item = now->items.at[i];
        if (item->twin)
            continue;
        void **slot = ct_table_put(&singles, c->arena, key_of(c, item, with_standing));
        item->next_alike = *slot;
        *slot = item;
    }
    for (size_t i = 0; i < old->items.len; i++) {
        ct_item *item = old->items.at[i];
        void **slot = ct_table_put(&singles, c->arena, key_of(c, item, with_standing));
        ct_item *twin = *slot;
        if (item->twin || !twin || !twin->label != !item->label)
            continue;
        *slot = twin->next_alike;
        item->twin = twin;
        twin->twin = item;
    }
}

void ct_compare(ct_side *old, ct_side *now, ct_difference_handler *handler, void *context) {
    comparison c = {.arena = now->arena, .handler = handler, .context = context};
    c.charts = old->whole_charts < now->whole_charts ? old->whole_charts : now->whole_charts;
    if (c.charts)
        pair(&c, old, now, true);
    pair(&c, old, now, false);
    for (size_t i = 0; i < old->items.len; i++)
        if (old->items.at[i]->twin)
            compare_pair(&c, old->items.at[i], old->items.at[i]->twin);
    for (size_t i = 0; i < now->items.len; i++)
        if (!now->items.at[i]->twin)
            report_unpaired(&c, NULL, now->items.at[i]);
    for (size_t i = 0; i < old->items.len; i++)
        if (!old->items.at[i]->twin)
            report_unpaired(&c, old->items.at[i], NULL);
    ct_arena_free(&c.scratch);
}
