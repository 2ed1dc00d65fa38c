#include "engine/commands/diff_releases.h"

#include "diff/classify.h"
#include "engine/inputs/chart_files.h"
#include "engine/inputs/packages.h"
#include "package/failures.h"
#include "package/printed.h"

typedef struct release {
    const char *folder;      /* below its side's path */
    ct_printed_crds crds;    /* its `files` are NULL if the chart cannot be loaded */
    bool is_partly_compared; /* the side is only a folder or a file within the chart */
    bool is_whole_side;      /* all of the side lies within the chart */
    struct release *twin;
} release;

typedef CT_VEC(release) releases;

typedef struct comparison {
    ct_result *result;
    const ct_sides *sides;
    releases old, now;
    bool awaits_helm; /* a second comparison, of what Helm prints, is to settle all doubts */
} comparison;

/* A chart that cannot be loaded is still judged by the folders that its CRDs lie in. */
static releases releases_of(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                            const char *path, bool renders) {
    ct_arena *arena = &result->arena;
    releases all = {0};
    const char *above = inputs->packages.len ? NULL : ct_chart_above(result, path);
    if (above)
        CT_PUSH(arena, all,
                (release){"",
                          ct_printed_crds_of(arena, ct_chart_unrendered(options, result, above)),
                          .is_partly_compared = true, .is_whole_side = true});
    for (size_t i = 0; i < inputs->packages.len; i++) {
        const ct_input_package *package = inputs->packages.at[i];
        if (package->type != CT_PACKAGE_HELM)
            continue;
        const char *below = ct_path_below(package->folder, path);
        const ct_package_files *files =
            renders ? package->files : ct_chart_unrendered(options, result, package->folder);
        CT_PUSH(arena, all,
                (release){below ? below : package->folder, .crds = ct_printed_crds_of(arena, files),
                          .is_whole_side = !below});
    }
    return all;
}

typedef enum likeness { SAME_FOLDER, SAME_NAME, THE_LAST } likeness;

static bool are_alike(const release *old, const release *now, likeness like) {
    if (like == SAME_NAME)
        return old->crds.files && now->crds.files && strcmp(old->crds.chart, now->crds.chart) == 0;
    return like == THE_LAST || strcmp(old->folder, now->folder) == 0;
}

/* A release may be upgraded with a chart that has moved, or has another name. */
static void pair_releases(const comparison *c) {
    size_t pairs = 0;
    for (likeness like = SAME_FOLDER; like <= THE_LAST; like++) {
        if (like == THE_LAST && (c->old.len != pairs + 1 || c->now.len != pairs + 1))
            return;
        for (size_t i = 0; i < c->old.len; i++) {
            release *old = &c->old.at[i];
            for (size_t j = 0; j < c->now.len && !old->twin; j++) {
                release *now = &c->now.at[j];
                if (!now->twin && are_alike(old, now, like)) {
                    old->twin = now;
                    now->twin = old;
                    pairs++;
                }
            }
        }
    }
}

/* Of its copies, the one that Helm is most likely to install; or NULL. */
static const ct_item *item_of(const ct_side *side, const ct_printed_crd *crd) {
    const ct_item *found = NULL;
    for (size_t i = 0; i < side->items.len; i++) {
        const ct_item *item = side->items.at[i];
        bool is_it = crd->has_computed_name
                         ? item->file.member && strcmp(item->file.member->real_path, crd->real) == 0
                         : ct_str_equal(item->key, crd->name);
        if (item->is_crd && is_it && (!found || item->crd.delivery > found->crd.delivery))
            found = item;
    }
    return found;
}

static bool is_excluded(const ct_inputs *inputs, const release *old, const ct_printed_crd *crd) {
    for (size_t i = 0; i < inputs->files.len; i++)
        if (inputs->files.at[i].real && strcmp(inputs->files.at[i].real, crd->real) == 0)
            return false;
    return old->is_partly_compared || ct_is_manifest_name(crd->path);
}

static const release *new_home_of(const comparison *c, const ct_printed_crd *crd) {
    for (size_t i = 0; i < c->now.len; i++) {
        const release *now = &c->now.at[i];
        if (ct_table_get(&now->crds.by_name, crd->name) &&
            !(now->twin && ct_table_get(&now->twin->crds.by_name, crd->name)))
            return now;
    }
    return NULL;
}

/* The CRD of the same name in the release's twin, or NULL. */
static const ct_printed_crd *counterpart_of(const release *own, const ct_printed_crd *crd) {
    return own->twin ? ct_table_get(&own->twin->crds.by_name, crd->name) : NULL;
}

/* How the CRD leaves the release. It has no text if the CRD stays, or may. */
static ct_clause departure_of(const comparison *c, const release *old, const ct_printed_crd *crd) {
    const release *now = old->twin;
    const ct_printed_crd *next = counterpart_of(old, crd);
    if (next && next->is_off)
        return (ct_clause){crd->is_off ? NULL : "the chart's values now switch the CRD off", false};
    if (next && next->is_install_only && !crd->is_install_only)
        return (ct_clause){"the template now prints the CRD only at a first install", false};
    if (next)
        return (ct_clause){
            next->is_hook ? "has become a Helm hook, which is no part of a release" : NULL, true};
    if (now && (!now->crds.files || ct_printed_crds_may_hide(&old->crds, &now->crds, crd)))
        return (ct_clause){0};
    const release *home = new_home_of(c, crd);
    if (home)
        return (ct_clause){
            ct_arena_printf(&c->result->arena, "has moved to the chart %s", home->crds.chart),
            true};
    const ct_item *item = item_of(&c->sides->now.objects, crd);
    if (item && item->crd.delivery == CT_FROM_CRDS && !crd->has_computed_name &&
        (!item->file.member || item->file.member->use == CT_USE_CRDS))
        return (ct_clause){"has moved from templates/ to crds/", true};
    if (now && crd->has_computed_name)
        return (ct_clause){"no template prints the CRD under its old name any more", false};
    return (ct_clause){now ? "no template prints the CRD any more" : NULL, false};
}

/* What uses the CRD is known by its group and kind, if it could be read. */
static const ct_summary *summary_of(ct_arena *arena, const ct_printed_crd *crd,
                                    const ct_item *item) {
    const ct_crd_result *read = item ? item->crd.result : NULL;
    if (!read && crd->has_computed_name)
        return NULL;
    ct_summary *summary = CT_NEW(arena, ct_summary);
    summary->name = read ? read->crd.name : crd->name.ptr;
    summary->place = read ? read->crd.place : (ct_place){.file = crd->path};
    summary->group = read && read->name_is_known ? read->crd.group : NULL;
    summary->kind = read && read->name_is_known ? read->crd.kind : NULL;
    return summary;
}

/* Whether the comparison of the pairs has said this of the CRD, whose name may be NULL. */
static bool pairs_say(const ct_change *change, ct_change_kind kind, const char *name) {
    return !change->is_of_release && change->kind == kind && name && change->crd &&
           strcmp(change->crd->name, name) == 0;
}

/* Takes out what the pairs say of the same move. Gives the change that says that NEW lacks the CRD,
 * or NULL. */
static ct_change *withdraw(ct_changes *changes, const char *name) {
    CT_FILTER(*changes, i, !pairs_say(changes->at[i], CT_KIND_INSTALLATION, name));
    for (size_t i = changes->len; i-- > 0;)
        if (pairs_say(changes->at[i], CT_KIND_CRD_REMOVED, name))
            return changes->at[i];
    return NULL;
}

static void report_departure(const comparison *c, const release *old, const ct_printed_crd *crd,
                             ct_clause how) {
    ct_arena *arena = &c->result->arena;
    const ct_item *was = item_of(&c->sides->old.objects, crd);
    const ct_item *is = crd->has_computed_name ? NULL : item_of(&c->sides->now.objects, crd);
    const ct_summary *summary = summary_of(arena, crd, was);
    ct_change *change = withdraw(&c->result->changes, summary ? summary->name : NULL);
    /* With --render, a CRD that is only switched off has no item in NEW either. */
    bool is_gone = change && !counterpart_of(old, crd);
    if (is_gone && crd->is_kept)
        return;
    bool is_own = !change;
    change = is_own ? ct_result_add_change(c->result, (ct_change){0}) : change;
    ct_place before = summary ? summary->place : (ct_place){.file = crd->path};
    *change = ct_helm_deletion(arena, is_gone ? (ct_clause){"is gone", true} : how, crd->is_kept);
    change->kind = is_gone ? CT_KIND_CRD_REMOVED : change->kind;
    change->is_of_release = is_own;
    change->crd = summary;
    change->place = is ? is->place : before;
}

/* A helper or a file that a template prints is installed, although its folder does not say so. */
static bool is_printed_from_aside(const comparison *c, const release *old,
                                  const ct_printed_crd *crd) {
    const ct_item *was = counterpart_of(old, crd) ? item_of(&c->sides->old.objects, crd) : NULL;
    const ct_item *is = was ? was->twin : NULL;
    return is && was->file.member && is->file.member &&
           (was->file.member->use == CT_USE_NONE || is->file.member->use == CT_USE_NONE);
}

/* For a CRD that does not surely leave: whether crdtrim cannot tell that it stays. */
static bool may_leave(const release *old, const ct_printed_crd *crd) {
    const ct_printed_crd *next = counterpart_of(old, crd);
    return old->twin && old->twin->crds.files && !crd->is_kept && !(next && next->is_sure);
}

/* The pairs know a CRD by the name that is written, and so miss one whose name is now computed. */
static void revise_removal(const comparison *c, const release *old, const ct_printed_crd *crd) {
    const ct_printed_crd *next = counterpart_of(old, crd);
    for (size_t i = 0; next && next->has_computed_name && i < c->result->changes.len; i++) {
        ct_change *change = c->result->changes.at[i];
        if (pairs_say(change, CT_KIND_CRD_REMOVED, crd->name.ptr))
            *change = (ct_change){
                .class_ = CT_CHANGE_RISKY,
                .kind = CT_KIND_TEMPLATE,
                .what = "a template of NEW computes the CRD's name, so the CRD was not compared",
                .advice = "pass --render, to compare what Helm prints",
                .crd = change->crd,
                .place = {.file = next->path}};
    }
}

/* Says what is at stake in the changes that only Helm can judge. A doubt that is new gets a change
 * of its own if there is no such, unless the CRD is switched off by default. */
static void warn_of_doubt(const comparison *c, const release *old, const ct_printed_crd *crd) {
    static const char stake[] =
        "`helm upgrade` may delete a CRD with all its objects: pass --render, and your own values with --values, to compare what Helm prints";
    bool is_said = crd->is_off;
    for (size_t i = 0; i < c->result->changes.len; i++) {
        ct_change *change = c->result->changes.at[i];
        is_said |= pairs_say(change, CT_KIND_CRD_REMOVED, crd->name.ptr);
        if (change->kind != CT_KIND_TEMPLATE || change->class_ != CT_CHANGE_RISKY ||
            change->version ||
            (change->crd && !crd->has_computed_name && !ct_str_is(crd->name, change->crd->name)))
            continue;
        change->advice = stake;
        is_said = true;
    }
    if (is_said || (!crd->is_sure && counterpart_of(old, crd)))
        return;
    ct_arena *arena = &c->result->arena;
    ct_result_add_change(
        c->result,
        (ct_change){.class_ = CT_CHANGE_RISKY,
                    .kind = CT_KIND_TEMPLATE,
                    .what = "crdtrim cannot tell whether a template still prints the CRD",
                    .advice = stake,
                    .crd = summary_of(arena, crd, item_of(&c->sides->old.objects, crd)),
                    .place = {.file = crd->path}});
}

/* The side of NEW gets a fault for each chart that Helm could render in OLD and cannot now. */
static comparison begin(const ct_options *options, ct_result *result, ct_sides *sides,
                        bool renders) {
    const ct_strvec *paths = &options->input.paths;
    comparison c = {.result = result, .sides = sides};
    c.old = releases_of(options, result, &sides->old.sources, paths->at[0], renders);
    if (c.old.len)
        c.now = releases_of(options, result, &sides->now.sources, paths->at[1], renders);
    c.old.len = c.now.len ? c.old.len : 0;
    pair_releases(&c);
    for (size_t i = 0; i < c.now.len; i++) {
        const release *now = &c.now.at[i];
        if (!now->crds.files || !now->twin || !now->twin->crds.files)
            continue;
        ct_unseen failure = ct_chart_failure(&result->arena, now->crds.files);
        if (failure.what && !ct_chart_failure(&result->arena, now->twin->crds.files).what)
            CT_PUSH(&result->arena, sides->now.objects.faults, failure);
    }
    return c;
}

/* The chart that a user upgrades, which is the outermost that holds the item; or NULL. */
static const release *release_around(const comparison *c, const ct_item *item) {
    const release *found = NULL;
    for (size_t i = 0; i < c->now.len; i++) {
        const release *now = &c->now.at[i];
        if (now->is_whole_side)
            return now;
        if (ct_path_below(item->file.relative, now->folder) &&
            (!found || strlen(now->folder) < strlen(found->folder)))
            found = now;
    }
    return found;
}

static ct_str key_at(ct_arena *arena, ct_place place) {
    return ct_str_printf(arena, "%s:%u", place.file, place.line);
}

/* Each CRD gets a change, so that --used-by can weigh it. Those of one chart say the same, and so
 * make one finding. */
static void warn_of_unapplied(const comparison *c) {
    ct_result *result = c->result;
    ct_arena *arena = &result->arena;
    ct_table changed = {0};
    for (size_t i = 0; c->old.len && i < result->changes.len; i++) {
        const ct_change *change = result->changes.at[i];
        if (change->crd && change->class_ > CT_CHANGE_DOCS &&
            change->kind != CT_KIND_INSTALLATION && change->kind != CT_KIND_METADATA)
            *ct_table_put(&changed, arena, key_at(arena, change->crd->place)) = (void *)change->crd;
    }
    const ct_side *side = &c->sides->now.objects;
    for (size_t i = 0; changed.len && i < side->items.len; i++) {
        const ct_item *item = side->items.at[i];
        if (!item->is_crd || item->crd.delivery != CT_FROM_CRDS ||
            (item->twin && item->twin->crd.delivery == CT_FROM_TEMPLATES))
            continue;
        const ct_summary *crd = ct_table_get(&changed, key_at(arena, item->place));
        const release *now = crd ? release_around(c, item) : NULL;
        if (!now || !now->twin || !now->crds.files || ct_table_get(&now->crds.by_name, item->key))
            continue;
        ct_result_add_change(
            result,
            (ct_change){
                .class_ = CT_CHANGE_RISKY,
                .kind = CT_KIND_INSTALLATION,
                .crd = crd,
                .is_of_crd = true,
                .what = ct_arena_printf(
                    arena,
                    "is new or changed under crds/, which `helm upgrade` of %s does not apply",
                    now->crds.chart),
                .advice =
                    "before the upgrade, run `helm show crds CHART | kubectl apply --server-side --force-conflicts -f -`",
                .place = item->place,
                .is_of_release = true});
    }
}

void ct_diff_releases(const ct_options *options, ct_result *result, ct_sides *sides) {
    comparison c = begin(options, result, sides, options->input.render);
    for (size_t i = 0; i < c.old.len; i++) {
        const release *old = &c.old.at[i];
        for (size_t j = 0; j < old->crds.list.len; j++) {
            const ct_printed_crd *crd = old->crds.list.at[j];
            ct_clause how = crd->is_hook ? (ct_clause){0} : departure_of(&c, old, crd);
            if (how.text && !is_excluded(&sides->old.sources, old, crd))
                report_departure(&c, old, crd, how);
            if (how.text)
                continue;
            if (is_printed_from_aside(&c, old, crd))
                withdraw(&result->changes, crd->name.ptr);
            revise_removal(&c, old, crd);
            if (!crd->is_hook && may_leave(old, crd) && !is_excluded(&sides->old.sources, old, crd))
                warn_of_doubt(&c, old, crd);
        }
    }
    warn_of_unapplied(&c);
}

/* Hands over each CRD that leaves a release of `c->old`. With `is_reversed`, that is of NEW. */
static void hand_over(const comparison *c, bool is_reversed, ct_difference_handler *handler,
                      void *context) {
    for (size_t i = 0; i < c->old.len; i++) {
        const release *own = &c->old.at[i];
        for (size_t j = 0; j < own->crds.list.len; j++) {
            const ct_printed_crd *crd = own->crds.list.at[j];
            const char *how =
                crd->is_hook ? NULL : ct_clause_text(&c->result->arena, departure_of(c, own, crd));
            bool is_lost = !crd->is_hook && !crd->is_off && may_leave(own, crd) &&
                           (crd->is_sure || !counterpart_of(own, crd));
            if ((!how && !is_lost) || is_excluded(&c->sides->old.sources, own, crd))
                continue;
            const ct_item *item = item_of(&c->sides->old.objects, crd);
            const char *what = is_reversed ? "only the release of NEW holds the CRD" : how;
            handler(
                context,
                &(ct_difference){
                    .kind = how && !c->awaits_helm ? CT_DIFFERENCE_CHANGED : CT_DIFFERENCE_UNKNOWN,
                    .subject = CT_OF_OBJECT,
                    .what = how ? what : "crdtrim cannot tell whether both releases hold the CRD",
                    .object = item ? item->label : NULL,
                    .in_crd = item != NULL,
                    .old_place = item ? item->place : (ct_place){.file = crd->path}});
        }
    }
}

void ct_verify_releases(const ct_options *options, ct_result *result, ct_sides *sides, bool renders,
                        ct_difference_handler *handler, void *context) {
    comparison c = begin(options, result, sides, renders);
    c.awaits_helm = options->input.render && !renders;
    hand_over(&c, false, handler, context);
    hand_over(
        &(comparison){result, &(ct_sides){sides->now, sides->old}, c.now, c.old, c.awaits_helm},
        true, handler, context);
}
