#include "engine/commands/diff_pairs.h"

#include "base/units.h"
#include "compare/compare.h"
#include "crd/conversion.h"
#include "crd/signs.h"
#include "diff/classify.h"
#include "engine/commands/new_limits.h"

typedef enum item_role {
    OTHER,
    WHOLE_CRD,
    PATCH,      /* or another part of a CRD, such as a test's assertion */
    DEFINITION, /* a template of one of Crossplane's, from which CRDs were generated */
    UNREADABLE  /* a part of a template that may print CRDs */
} item_role;

typedef struct side_index {
    ct_table crds; /* by name: the first whole one, or one that has a twin */
    ct_table groups;
    ct_table kinds;   /* "group/Kind", to a CRD that has it: if possible, one with a twin */
    ct_table files;   /* the templates that have CRDs, or may have */
    ct_table printed; /* the names of those that a template has */
    CT_VEC(const ct_item *) unreadable; /* those without a twin */
    bool has_problems; /* a CRD that it lacks may lie in what could not be read of it */
    bool is_live;      /* a cluster has saved all of its CRDs */
} side_index;

typedef struct differ {
    ct_result *result;
    ct_comparison comparison;
    const ct_table *history;
    side_index old, now;
    ct_table builders; /* the kustomizations of NEW, by their folders below its PATH */
    ct_findings new_limits;
    bool has_pairs;  /* of CRDs; it is known once all of NEW is done */
    int64_t foreign; /* CRDs of a cluster that are not compared */
} differ;

static bool shows_crd(ct_str text) {
    return ct_crd_kind_shows_in(text) || ct_definition_kind_shows_in(text);
}

/* For a part in which no object can be read: it may print a helper that holds a CRD, or a file. */
static bool may_include_crd(const ct_item *item) {
    const ct_package_files *chart = item->template.actions.len ? item->file.home.chart : NULL;
    bool includes = ct_str_has(item->key, "include") || ct_str_has(item->key, "template");
    for (size_t i = 0; includes && chart && i < chart->helpers->list.len; i++) {
        const ct_helper *helper = chart->helpers->list.at[i];
        if (shows_crd(helper->text) ||
            (ct_str_has(helper->text, ".Files") && ct_str_find(item->key, helper->name)))
            return true;
    }
    return ct_str_has(item->key, ".Files");
}

static item_role role_of(const ct_item *item) {
    if (item->is_crd)
        return item->crd.result->is_partial ? PATCH : WHOLE_CRD;
    if (!item->label)
        return shows_crd(item->key) || may_include_crd(item) ? UNREADABLE : OTHER;
    ct_str kind = ct_str_of(item->kind);
    if (ct_str_is(kind, "CustomResourceDefinition"))
        return PATCH;
    return item->is_template && ct_str_ends(kind, "ResourceDefinition") ? DEFINITION : OTHER;
}

/* A whole CRD and a patch of it have one name. */
static const ct_item *twin_of(const ct_item *item) {
    return item->twin && (role_of(item->twin) == WHOLE_CRD) == (role_of(item) == WHOLE_CRD)
               ? item->twin
               : NULL;
}

static ct_str kind_of(ct_arena *arena, const ct_item *item) {
    const ct_summary *crd = &item->crd.result->crd;
    return ct_str_printf(arena, "%s/%s", crd->group, crd->kind);
}

static side_index index_of(ct_arena *arena, const ct_side *side) {
    side_index index = {.is_live = true};
    for (size_t i = 0; i < side->items.len; i++) {
        ct_item *item = side->items.at[i];
        item_role role = role_of(item);
        if (role == UNREADABLE && !item->twin)
            CT_PUSH(arena, index.unreadable, item);
        if (role != OTHER)
            *ct_table_put(&index.files, arena, ct_str_of(item->place.file)) = item;
        if (role != WHOLE_CRD)
            continue;
        void **holder = ct_table_put(&index.kinds, arena, kind_of(arena, item));
        if (!*holder || item->twin)
            *holder = item;
        void **slot = ct_table_put(&index.crds, arena, item->key);
        if (!*slot || (!twin_of(*slot) && twin_of(item)))
            *slot = item;
        *ct_table_put(&index.groups, arena, ct_str_of(item->crd.result->crd.group)) = item;
        if (item->crd.delivery == CT_FROM_TEMPLATES)
            *ct_table_put(&index.printed, arena, item->key) = item;
        index.is_live &= item->crd.is_live;
    }
    return index;
}

/* What uses the CRD today knows it by OLD's kind. A group of NULL stands for one that is unknown.
 */
static const ct_summary *summary_of(ct_arena *arena, const ct_item *old, const ct_item *now) {
    const ct_item *item = old ? old : now;
    const ct_crd_result *crd = item->crd.result;
    if (!item->label)
        return NULL;
    ct_summary *summary = CT_NEW(arena, ct_summary);
    summary->name = crd ? crd->crd.name : item->name;
    summary->place = (now ? now : old)->place;
    if (crd && crd->name_is_known && !crd->is_partial) {
        summary->group = crd->crd.group;
        summary->kind = crd->crd.kind;
    }
    return summary;
}

static ct_classifier classifier_for(differ *d, const ct_item *old, const ct_item *now) {
    const ct_item *item = now ? now : old;
    const ct_crd_history *history = ct_table_get(d->history, item->key);
    return (ct_classifier){.keep = &d->result->arena,
                           .scratch = &d->comparison.scratch,
                           .changes = &d->result->changes,
                           .first = d->result->changes.len,
                           .crd = summary_of(&d->result->arena, old, now),
                           .stored = history ? &history->stored : NULL,
                           .place = item->place};
}

static ct_crd_result *add_row(differ *d, const ct_item *old, const ct_item *now) {
    ct_crd_result *row = CT_NEW(&d->result->arena, ct_crd_result);
    const ct_crd_result *before = old ? old->crd.result : &(ct_crd_result){0};
    const ct_crd_result *after = now ? now->crd.result : &(ct_crd_result){0};
    *row = now ? *after : *before;
    row->cost = before->cost;
    row->after = (ct_crd_outcome){.cost = after->cost, .left_out = !now};
    row->crd.cost = now ? &row->after.cost : &row->cost;
    row->is_new = !old;
    row->after.flips_activity = old && now && before->is_inactive != after->is_inactive;
    row->is_inactive = (old ? before : after)->is_inactive;
    row->estimate = before->estimate || after->estimate;
    d->result->estimate |= row->estimate;
    CT_PUSH(&d->result->arena, d->result->crds, row);
    return row;
}

static ct_growth_causes compare_crds(differ *d, const ct_item *old, const ct_item *now) {
    ct_classifier c = classifier_for(d, old, now);
    ct_differences found = ct_compare_pair(&d->comparison, old, now);
    ct_classify(&c, old, now, found);
    ct_classify_refusals(&c, old, now);
    ct_new_limits_add(c.keep, &d->new_limits, old->crd.limits, now->crd.limits);
    /* The snapshot of a template does not say where its documentation has grown. */
    if (!old->has_digests || !now->has_digests)
        return (ct_growth_causes){0};
    return ct_growth_explain(c.keep, c.scratch, found);
}

static bool names_crd(const ct_item *part, const char *name) {
    const ct_package_files *chart = part->file.home.chart;
    for (size_t i = 0; chart && i < chart->helpers->list.len; i++)
        if (ct_str_has(chart->helpers->list.at[i]->text, name))
            return true;
    return ct_str_has(part->key, name);
}

/* Whether the other side may have the CRD where it cannot be read, or under a computed name. */
static bool may_hide(const side_index *side, const ct_item *item) {
    const ct_crd_result *crd = item->crd.result;
    for (size_t i = 0; i < side->unreadable.len; i++)
        if (names_crd(side->unreadable.at[i], crd->crd.name))
            return true;
    return !crd->name_is_known;
}

static void diff_new_crd(differ *d, const ct_item *now) {
    add_row(d, NULL, now);
    const ct_item *namesake = ct_table_get(&d->old.crds, now->key);
    ct_classifier c = classifier_for(d, NULL, now);
    /* Each of several copies may be the one that is installed. */
    if (namesake) {
        compare_crds(d, namesake, now);
        return;
    }
    if (may_hide(&d->old, now) && d->old.unreadable.len)
        ct_of_crd(ct_classify_template(&c, NULL, "is new, unless a template of OLD prints it"));
    else if (!d->old.has_problems)
        ct_of_crd(CT_CHANGE_ADD(&c, CT_CHANGE_COMPATIBLE, CT_KIND_CRD_ADDED, "is new"));
    const ct_item *holder = ct_table_get(&d->now.kinds, kind_of(c.scratch, now));
    if (holder->twin && c.crd->group && !ct_str_equal(holder->key, now->key))
        ct_of_crd(CT_CHANGE_ADD(&c, CT_CHANGE_BREAKING, CT_KIND_NAMES,
                                "is never served, since %s has its kind", holder->label))
            ->is_refusal = true;
    ct_classify_refusals(&c, NULL, now);
    ct_new_limits_add(c.keep, &d->new_limits, (ct_findings){0}, now->crd.limits);
}

/* Whether a copy of OLD offers nothing that another one, which has a twin, does not. */
static bool is_redundant(differ *d, const ct_item *copy) {
    const ct_item *other = ct_table_get(&d->old.crds, copy->key);
    ct_changes changes = {0};
    ct_classifier c = classifier_for(d, copy, other);
    c.keep = c.scratch;
    c.changes = &changes;
    ct_classify(&c, copy, other, ct_compare_pair(&d->comparison, copy, other));
    for (size_t i = 0; i < changes.len; i++)
        if (changes.at[i]->class_ >= CT_CHANGE_RISKY && changes.at[i]->kind != CT_KIND_INSTALLATION)
            return false;
    return true;
}

static void diff_lost_crd(differ *d, const ct_item *old) {
    const ct_crd_result *crd = old->crd.result;
    /* A cluster also has the CRDs of other projects. */
    if (d->old.is_live && !d->now.is_live && d->has_pairs &&
        !ct_table_get(&d->now.groups, ct_str_of(crd->crd.group))) {
        d->foreign++;
        return;
    }
    add_row(d, old, NULL);
    ct_classifier c = classifier_for(d, old, NULL);
    const ct_item *namesake = ct_table_get(&d->now.crds, old->key);
    if (namesake && old->builder && ct_table_get(&d->builders, ct_str_of(old->builder)))
        ct_of_crd(CT_CHANGE_ADD(&c, CT_CHANGE_BREAKING, CT_KIND_CRD_REMOVED,
                                "is gone from what `%s` builds", old->builder));
    else if (namesake && old->crd.delivery == CT_FROM_TEMPLATES &&
             !ct_table_get(&d->now.printed, old->key))
        ct_classify_unprinted(&c, old, (ct_clause){"no template has the CRD any more", false});
    else if (namesake && old->crd.delivery != CT_FROM_TEMPLATES && is_redundant(d, old))
        CT_CHANGE_ADD(&c, CT_CHANGE_COMPATIBLE, CT_KIND_INSTALLATION,
                      "this copy of the CRD is gone");
    else if (namesake)
        CT_CHANGE_ADD(
            &c, CT_CHANGE_RISKY, CT_KIND_INSTALLATION,
            "this copy of the CRD is gone, and those that are left may not stand in for it");
    else if (may_hide(&d->now, old))
        ct_of_crd(ct_classify_template(&c, NULL, "is gone, unless a template of NEW prints it"));
    else if (!d->now.has_problems)
        ct_of_crd(CT_CHANGE_ADD(&c, CT_CHANGE_BREAKING, CT_KIND_CRD_REMOVED, "is gone"));
}

static void diff_patch(differ *d, const ct_item *old, const ct_item *now) {
    if (old && now && !ct_compare_pair(&d->comparison, old, now).len)
        return;
    ct_classifier c = classifier_for(d, old, now);
    const char *verb = now ? "differs" : "is gone";
    CT_CHANGE_ADD(&c, CT_CHANGE_RISKY, CT_KIND_PATCH, "a patch or a part of the CRD %s",
                  old ? verb : "is new")
        ->advice = "pass --render, to compare what kustomize builds";
}

/* A part that has changed has no twin on either side, and is reported for NEW alone. */
static void diff_unreadable(differ *d, const ct_item *old, const ct_item *now) {
    for (size_t i = 0; old && i < d->now.unreadable.len; i++)
        if (strcmp(ct_path_name(d->now.unreadable.at[i]->place.file),
                   ct_path_name(old->place.file)) == 0)
            return;
    ct_classifier c = classifier_for(d, old, now);
    ct_classify_template(&c, NULL,
                         "a template that may print CRDs differs, and is too dynamic to read");
}

/* Its actions may open a condition around the CRDs of its file. */
static bool may_govern_crds(const side_index *side, const ct_item *item) {
    return item->template.actions.len && ct_table_get(&side->files, ct_str_of(item->place.file));
}

/* One of the two may be NULL. */
static void diff_items(differ *d, const ct_item *old, const ct_item *now) {
    const ct_item *item = now ? now : old;
    item_role role = role_of(item);
    if ((!old || !now) && ct_comparison_excuses(&d->comparison, item))
        return;
    if (role == WHOLE_CRD && old && now) {
        ct_growth_causes growth = compare_crds(d, old, now);
        add_row(d, old, now)->after.growth = growth;
    } else if (role == WHOLE_CRD && now) {
        diff_new_crd(d, now);
    } else if (role == WHOLE_CRD) {
        diff_lost_crd(d, old);
    } else if (role == PATCH) {
        diff_patch(d, old, now);
    } else if (old && now && (role != OTHER || may_govern_crds(&d->now, now))) {
        ct_classifier c = classifier_for(d, old, now);
        ct_classify_actions(&c, ct_compare_pair(&d->comparison, old, now), role == OTHER);
    } else if (role == UNREADABLE) {
        diff_unreadable(d, old, now);
    }
    ct_arena_reset(&d->comparison.scratch);
}

ct_findings ct_diff_pairs(ct_result *result, ct_sides *sides, const ct_table *history) {
    ct_side *old = &sides->old.objects;
    ct_side *now = &sides->now.objects;
    differ d = {.result = result,
                .comparison = ct_comparison_begin(old, now, CT_EVERY_DETAIL),
                .history = history};
    d.old = index_of(&result->arena, old);
    d.now = index_of(&result->arena, now);
    d.old.has_problems = sides->old.has_problems;
    d.now.has_problems = sides->now.has_problems;
    for (size_t i = 0; i < sides->now.sources.kustomizations.len; i++)
        if (sides->now.sources.kustomizations.at[i]->rendering.len)
            ct_table_add(&d.builders, &result->arena,
                         ct_str_of(sides->now.sources.kustomizations.at[i]->relative));
    result->crds = (ct_crd_results){0};
    for (size_t i = 0; i < now->items.len; i++) {
        const ct_item *twin = twin_of(now->items.at[i]);
        d.has_pairs |= twin && twin->is_crd;
        diff_items(&d, twin, now->items.at[i]);
    }
    for (size_t i = 0; i < old->items.len; i++)
        if (!twin_of(old->items.at[i]))
            diff_items(&d, old->items.at[i], NULL);
    if (d.foreign)
        ct_result_report(result, CT_ID_UNMATCHED, CT_NOTE, (ct_place){0},
                         "left out %s of the cluster, in API groups that NEW does not have",
                         ct_show_count(&result->arena, d.foreign, "CRD"));
    ct_arena_free(&d.comparison.scratch);
    return d.new_limits;
}
