/* Changes to which versions a CRD has, and to what each offers besides its schema. */
#include "diff/changes.h"

#include "crd/conversion.h"
#include "schema/equal.h"

static bool is_served(const ct_node *version) {
    return ct_node_is_true(CT_GET(version, "served"));
}

static const ct_node *storage_version(const ct_placed_tree *crd) {
    const ct_node *version = NULL;
    CT_EACH(version, CT_GET(CT_GET(crd->root, "spec"), "versions")) {
        if (ct_node_is_true(CT_GET(version, "storage")))
            break;
    }
    return version;
}

/* The objects must move while the cluster still has OLD, and so to a version that OLD serves. */
static const char *migration_advice(const ct_classifier *c, ct_str dropped) {
    const ct_node *old = c->site->old_tree->root;
    const ct_node *storage = storage_version(c->site->old_tree);
    ct_str to = ct_node_text(CT_GET(storage, "name"));
    if (!is_served(storage) || ct_str_equal(to, dropped))
        return NULL;
    return ct_arena_printf(c->keep,
                           "before the upgrade, move the objects of each such CRD, as with `%s`",
                           ct_migration_command(c->scratch, old, dropped, to));
}

void ct_judge_version(ct_classifier *c, ct_entries e) {
    if (e.now) {
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_VERSION_ADDED, "the version is new");
        return;
    }
    ct_str name = ct_node_text(CT_GET(e.old, "name"));
    ct_answer is_stored = ct_classifier_is_stored(c, e.old);
    ct_change *change = NULL;
    if (is_stored == CT_YES) {
        change = CT_CHANGE_ADD(
            c, CT_CHANGE_BREAKING, CT_KIND_STORED_VERSION_REMOVED,
            "the version is gone though it is a stored one, so the server refuses the update");
        change->is_refusal = change->hurts_all_versions = true;
        return;
    }
    const char *advice = migration_advice(c, name);
    if (is_served(e.old)) {
        change = CT_CHANGE_ADD(c, CT_CHANGE_BREAKING, CT_KIND_VERSION_REMOVED,
                               "the version was served, and is gone");
    } else if (is_stored == CT_UNSURE) {
        change = CT_CHANGE_ADD(
            c, CT_CHANGE_RISKY, CT_KIND_VERSION_REMOVED,
            "the unserved version is gone; a server that ever stored it refuses the update");
        advice = "pass --saved, with the output of `kubectl get crd -o yaml`";
    } else {
        change = CT_CHANGE_ADD(
            c, CT_CHANGE_RISKY, CT_KIND_VERSION_REMOVED,
            "the unserved version is gone; server-side apply fails on any object whose managedFields name it");
    }
    change->advice = advice;
    change->hurts_all_versions = change->class_ == CT_CHANGE_RISKY;
}

void ct_judge_served(ct_classifier *c, ct_entries e) {
    if (ct_node_is_true(e.now))
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_SERVED, "the version is now served");
    else
        CT_CHANGE_ADD(c, CT_CHANGE_BREAKING, CT_KIND_SERVED, "the version is no longer served");
}

void ct_judge_storage(ct_classifier *c) {
    const ct_node *old = storage_version(c->site->old_tree);
    const ct_node *now = storage_version(c->site->new_tree);
    if (!old || !now || ct_node_equal(CT_GET(old, "name"), CT_GET(now, "name")))
        return;
    ct_change *change = ct_change_add_at(
        c, NULL, CT_CHANGE_RISKY, CT_KIND_STORAGE, "the storage version moves from %.*s to %.*s",
        CT_FMT(ct_node_text(CT_GET(old, "name"))), CT_FMT(ct_node_text(CT_GET(now, "name"))));
    change->version = NULL;
    ct_change_move(c, change, CT_GET(now, "storage"));
}

void ct_judge_deprecation(ct_classifier *c, ct_entries e) {
    bool was = ct_node_is_true(CT_GET(c->site->old_version, "deprecated"));
    bool is = ct_node_is_true(CT_GET(c->site->new_version, "deprecated"));
    if (ct_str_is(ct_entries_key(e), "deprecated"))
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_DEPRECATION, "the version is %s deprecated",
                      is ? "now" : "no longer");
    else if (was == is)
        CT_CHANGE_ADD(c, CT_CHANGE_DOCS, CT_KIND_DEPRECATION,
                      "the version has another `deprecationWarning`");
}

static void judge_scale(ct_classifier *c, const ct_node *old, const ct_node *now) {
    if (ct_node_equal(old, now))
        return;
    if (!old) {
        CT_CHANGE_ADD(
            c, CT_CHANGE_RISKY, CT_KIND_SUBRESOURCE,
            "the `scale` subresource is new, and refuses objects whose replicas are not a count");
        return;
    }
    bool widens = true;
    const ct_node *path = NULL;
    CT_EACH(path, old) {
        widens &= !ct_effective(path) || ct_node_equal(path, ct_node_get(now, ct_node_key(path)));
    }
    CT_CHANGE_ADD(c, widens ? CT_CHANGE_COMPATIBLE : CT_CHANGE_BREAKING, CT_KIND_SUBRESOURCE,
                  "the `scale` subresource %s", now ? "has other paths" : "is gone");
}

void ct_judge_subresources(ct_classifier *c, ct_entries e) {
    bool had_status = CT_EFFECTIVE(e.old, "status") != NULL;
    bool has_status = CT_EFFECTIVE(e.now, "status") != NULL;
    if (had_status != has_status)
        CT_CHANGE_ADD(c, CT_CHANGE_BREAKING, CT_KIND_SUBRESOURCE, "the `status` subresource is %s",
                      has_status ? "new, so writing the object no longer sets its `status`"
                                 : "gone");
    judge_scale(c, CT_EFFECTIVE(e.old, "scale"), CT_EFFECTIVE(e.now, "scale"));
}

static void add_selectable(ct_classifier *c, ct_nodes fields, ct_change_class class_,
                           const char *when) {
    for (size_t i = 0; i < fields.len; i++)
        CT_CHANGE_ADD(c, class_, CT_KIND_SELECTABLE_FIELD, "objects can %s be selected by %s", when,
                      ct_show_value(c, CT_GET(fields.at[i], "jsonPath"), NULL));
}

void ct_judge_selectable_fields(ct_classifier *c, ct_entries e) {
    add_selectable(c, ct_items_not_in(c->scratch, e.old, e.now), CT_CHANGE_BREAKING, "no longer");
    add_selectable(c, ct_items_not_in(c->scratch, e.now, e.old), CT_CHANGE_COMPATIBLE, "now");
}

static bool is_beside_point(const ct_node *entry) {
    return !ct_effective(entry) || ct_str_is(ct_node_key(entry), "description");
}

void ct_judge_columns(ct_classifier *c, ct_entries e) {
    if (ct_equal(e.old, e.now, (ct_equality){.ignores = is_beside_point}))
        CT_CHANGE_ADD(c, CT_CHANGE_DOCS, CT_KIND_PRINTER_COLUMNS,
                      "the printer columns have other descriptions");
    else
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_PRINTER_COLUMNS,
                      "the printer columns differ");
}
