#include "compare/compare.h"

#include "compare/values.h"

static ct_difference of_object(const ct_item *old, const ct_item *now, ct_difference d) {
    const ct_item *either = now ? now : old;
    d.object = either->label;
    d.in_crd = either->is_crd;
    if (old && !d.old_place.file)
        d.old_place = old->place;
    if (now && !d.new_place.file)
        d.new_place = now->place;
    return d;
}

static void add(ct_comparison *c, ct_differences *found, ct_difference_kind kind,
                ct_difference_subject subject, const char *what) {
    CT_PUSH(&c->scratch, *found, (ct_difference){.kind = kind, .subject = subject, .what = what});
}

/* What Helm does with an item, and as part of which chart. */
static const char *standing_of(const ct_comparison *c, ct_arena *arena, const ct_item *item) {
    const ct_member *file = item->file.member;
    if (!file || file->use < CT_USE_CRDS)
        return "not installed";
    bool is_named = c->charts > 1;
    ct_str chart =
        is_named ? ct_node_text(CT_GET(file->folder->package->top->metadata, "name")) : CT_STR("");
    return ct_arena_printf(arena, "installed from %.*s%s%s%s", CT_FMT(chart), is_named ? "/" : "",
                           file->folder->subchart,
                           file->use == CT_USE_CRDS ? "crds/" : "templates/");
}

ct_differences ct_compare_pair(ct_comparison *c, const ct_item *old, const ct_item *now) {
    ct_arena *scratch = &c->scratch;
    ct_differences of_charts = {0};
    ct_differences found = {0};
    ct_value_options options = {.scrutiny = c->scrutiny,
                                .are_crds = old->is_crd && now->is_crd,
                                .docs_count = (old->is_template || now->is_template) &&
                                              !old->has_digests && !now->has_digests,
                                .has_digests = old->has_digests && now->has_digests};
    if (now->label) {
        ct_compare_values(scratch, &old->snapshot, &now->snapshot, options, &found);
        ct_compare_outlines(scratch, old->template.outline, now->template.outline,
                            old->template.is_among_crds && now->template.is_among_crds, &found);
    }
    if (c->scrutiny == CT_FOR_VERDICT)
        ct_compare_guard_errors(scratch, old->crd.guard_errors, now->crd.guard_errors, &found);
    if (old->file.member && now->file.member) {
        const char *was = standing_of(c, scratch, old);
        const char *is = standing_of(c, scratch, now);
        if (strcmp(was, is) != 0)
            add(c, &found, CT_DIFFERENCE_CHANGED, CT_OF_OBJECT,
                ct_arena_printf(scratch, "it was %s and is %s", was, is));
        else if (old->file.home.chart && now->file.home.chart)
            ct_compare_charts(c, old->file.home, now->file.home, &of_charts);
    }
    if (old->template.conditions != now->template.conditions)
        add(c, &found, CT_DIFFERENCE_CHANGED, CT_OF_ACTIONS,
            "the Helm conditions that earlier documents put it under differ");
    else if (old->template.variables != now->template.variables)
        add(c, &found, CT_DIFFERENCE_UNKNOWN, CT_OF_ACTIONS,
            "it may use variables of earlier documents, which differ");
    if (now->template.actions.len)
        ct_compare_dependencies(c, old->file.home, now->file.home, now->template.actions, &found);
    for (size_t i = 0; i < found.len; i++)
        found.at[i] = of_object(old, now, found.at[i]);
    if (!of_charts.len)
        return found;
    CT_APPEND(scratch, of_charts, found);
    return of_charts;
}

/* What two items must have in common, besides their key. */
typedef struct likeness {
    bool standing, builder;
    size_t segments; /* this many at the end of their paths */
} likeness;

static ct_str key_of(const ct_comparison *c, const ct_item *item, likeness like) {
    if (like.builder)
        return item->builder ? ct_str_printf(c->arena, "%s\n%.*s", item->builder, CT_FMT(item->key))
                             : ct_str_printf(c->arena, "%p", (const void *)item);
    if (like.standing && item->file.member)
        return ct_str_printf(c->arena, "%d %s %.*s", (int)item->file.member->use,
                             standing_of(c, c->arena, item), CT_FMT(item->key));
    if (!like.segments || !item->label)
        return item->key;
    const char *path = item->place.file;
    const char *tail = path + strlen(path);
    for (size_t left = like.segments; tail > path && (tail[-1] != '/' || --left);)
        tail--;
    return ct_str_printf(c->arena, "%s\n%.*s", tail, CT_FMT(item->key));
}

/* Pairs the items that are still single; those with one key in their order. */
static void pair(const ct_comparison *c, const ct_side *old, const ct_side *now, likeness like) {
    ct_table singles = {0};
    for (size_t i = now->items.len; i-- > 0;) {
        ct_item *item = now->items.at[i];
        if (item->twin)
            continue;
        void **slot = ct_table_put(&singles, c->arena, key_of(c, item, like));
        item->next_alike = *slot;
        *slot = item;
    }
    for (size_t i = 0; i < old->items.len; i++) {
        ct_item *item = old->items.at[i];
        void **slot = ct_table_put(&singles, c->arena, key_of(c, item, like));
        ct_item *twin = *slot;
        if (item->twin || !twin || !twin->label != !item->label)
            continue;
        *slot = twin->next_alike;
        item->twin = twin;
        twin->twin = item;
    }
}

ct_comparison ct_comparison_begin(ct_side *old, ct_side *now, ct_scrutiny scrutiny) {
    enum { MOST_SEGMENTS = 8 };
    ct_comparison c = {.scrutiny = scrutiny, .arena = now->arena};
    c.charts = old->whole_charts.len < now->whole_charts.len ? old->whole_charts.len
                                                             : now->whole_charts.len;
    bool has_copies = old->by_key.len < old->items.len || now->by_key.len < now->items.len;
    bool by_path = scrutiny == CT_EVERY_DETAIL && has_copies;
    if (by_path)
        pair(&c, old, now, (likeness){.builder = true});
    for (size_t segments = MOST_SEGMENTS; by_path && segments > 1; segments--)
        pair(&c, old, now, (likeness){.segments = segments});
    if (c.charts)
        pair(&c, old, now, (likeness){.standing = true});
    if (by_path)
        pair(&c, old, now, (likeness){.segments = 1});
    pair(&c, old, now, (likeness){0});
    return c;
}

bool ct_comparison_excuses(const ct_comparison *c, const ct_item *item) {
    return c->charts && item->file.member && item->file.member->use == CT_USE_HIDDEN;
}

typedef struct verdict {
    ct_comparison comparison;
    ct_table unreadable; /* the relative paths of the files that were reported for such a part */
    bool can_render;
    ct_difference_handler *handler;
    void *context;
} verdict;

/* Whether one of two keys is computed, and they agree up to the first action. */
static bool may_render_alike(ct_str a, ct_str b) {
    size_t same = 0;
    while (same < a.len && same < b.len && a.ptr[same] == b.ptr[same] && a.ptr[same] != '{')
        same++;
    return ct_str_starts(ct_str_from(a, same), "{{") || ct_str_starts(ct_str_from(b, same), "{{");
}

/* Whether Helm may give it the name of an item that is single on the other side. */
static bool may_have_twin(const ct_item *item, const ct_side *other) {
    for (size_t i = 0; i < other->items.len; i++) {
        const ct_item *single = other->items.at[i];
        if (!single->twin && single->label && strcmp(single->kind, item->kind) == 0 &&
            may_render_alike(item->key, single->key))
            return true;
    }
    return false;
}

/* One of `old` and `now` is NULL, and `other` is that one's side. */
static void report_unpaired(verdict *v, const ct_item *old, const ct_item *now,
                            const ct_side *other) {
    const ct_item *item = now ? now : old;
    if (ct_comparison_excuses(&v->comparison, item))
        return;
    ct_difference d = {.kind = now ? CT_DIFFERENCE_ADDED : CT_DIFFERENCE_REMOVED,
                       .what = now ? "it is in NEW and not in OLD" : "it is in OLD and not in NEW"};
    if (!item->label) {
        if (!ct_table_add(&v->unreadable, v->comparison.arena, ct_str_of(item->file.relative)) &&
            old)
            return;
        d.kind = CT_DIFFERENCE_UNKNOWN;
        d.what = now ? "no object can be read in this part of the file, and OLD has no equal part"
                     : "no object can be read in this part of the file, and NEW has no equal part";
    } else if (v->can_render && may_have_twin(item, other)) {
        d.kind = CT_DIFFERENCE_UNKNOWN;
        d.what = now ? "it is in NEW, and only Helm can tell whether OLD has one of that name"
                     : "it is in OLD, and only Helm can tell whether NEW has one of that name";
    }
    d = of_object(old, now, d);
    v->handler(v->context, &d);
}

void ct_compare(ct_side *old, ct_side *now, bool can_render, ct_difference_handler *handler,
                void *context) {
    verdict v = {ct_comparison_begin(old, now, CT_FOR_VERDICT), .can_render = can_render,
                 .handler = handler, .context = context};
    for (size_t i = 0; i < old->items.len; i++) {
        const ct_item *item = old->items.at[i];
        if (!item->twin)
            continue;
        ct_differences found = ct_compare_pair(&v.comparison, item, item->twin);
        for (size_t j = 0; j < found.len; j++)
            handler(context, &found.at[j]);
        ct_arena_reset(&v.comparison.scratch);
    }
    for (size_t i = 0; i < now->items.len; i++)
        if (!now->items.at[i]->twin)
            report_unpaired(&v, NULL, now->items.at[i], old);
    for (size_t i = 0; i < old->items.len; i++)
        if (!old->items.at[i]->twin)
            report_unpaired(&v, old->items.at[i], NULL, now);
    ct_arena_free(&v.comparison.scratch);
}
