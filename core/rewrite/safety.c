#include "rewrite/safety.h"

#include "crd/conversion.h"
#include "loosen/collapse.h"
#include "rewrite/hidden_rules.h"
#include "rewrite/loosenings.h"
#include "usage/blind_spots.h"

static const ct_version *dropped_version(const ct_crd *crd, const ct_edit *edit) {
    bool drops = edit->kind == CT_EDIT_REMOVE && edit->class_ == CT_BEHAVIOUR;
    return drops ? ct_crd_version_at(crd, edit->node) : NULL;
}

static const char *migration_from(ct_arena *arena, const ct_version *dropped) {
    ct_str storage = CT_STR("VERSION");
    CT_EACH_VERSION(version, dropped->crd) {
        storage = version->storage ? version->name : storage;
    }
    return ct_migration_command(arena, dropped->crd->node, dropped->name, storage);
}

const char *ct_version_drop_obstacle(const ct_usage *usage, ct_arena *arena,
                                     const ct_version *version) {
    const ct_crd *crd = version->crd;
    if (version->storage)
        return "it is the storage version";
    if (version->stored)
        return "it is in status.storedVersions, so the API server would refuse the update; rewrite "
               "the stored objects in the storage version and take it off that list first";
    if (ct_str_equal(ct_node_string(CT_GET(crd->spec, "version")), version->name))
        return "spec.version names it";
    ct_place managed_at = ct_usage_managed_at(usage, crd->group, crd->kind, version->name);
    if (managed_at.file)
        return ct_arena_printf(
            arena,
            "the managedFields at %s:%u name it, so server-side apply would fail; first run `%s`",
            managed_at.file, managed_at.line, migration_from(arena, version));
    for (const ct_use *use = ct_usage_of(usage, crd->group, crd->kind); use; use = use->next)
        if (ct_str_is(version->name, use->version) || ct_usage_is_computed(ct_str_of(use->version)))
            return ct_arena_printf(arena, "it is in use at %s:%u", use->place.file,
                                   use->place.line);
    const ct_blind_spot *blind =
        ct_usage_find_blind(usage, ct_use_question_about(crd, CT_USE_OF_VERSIONS));
    return blind ? ct_arena_printf(arena, "%s may use it", blind->place.file) : NULL;
}

static const char *edit_obstacle(const ct_safeguards *safeguards, const ct_tree *tree,
                                 const ct_crd *crd, const ct_edit *edit) {
    ct_arena *arena = tree->arena;
    const ct_version *dropped = dropped_version(crd, edit);
    const char *why = dropped ? ct_version_drop_obstacle(safeguards->usage, arena, dropped) : NULL;
    if (why)
        return ct_arena_printf(arena, "version %.*s cannot be dropped: %s", CT_FMT(dropped->name),
                               why);
    if (edit->kind != CT_EDIT_COLLAPSE)
        return NULL;
    const ct_schema *schema = edit->schema;
    why = ct_hidden_rules_obstacle(tree, schema);
    why = why ? why : ct_collapse_obstacle(arena, schema);
    if (!why)
        return NULL;
    return ct_arena_printf(arena, "`%s` of %.*s cannot be collapsed: %s",
                           ct_schema_field_name(arena, schema), CT_FMT(schema->version->name), why);
}

void ct_safety_check(const ct_safeguards *safeguards, ct_tree *tree, const ct_crd *crd,
                     ct_plan *plan) {
    for (size_t i = 0; plan->changes_behaviour && i < plan->edits.len; i++) {
        const char *why = edit_obstacle(safeguards, tree, crd, &plan->edits.at[i]);
        if (why)
            ct_plan_refuse(plan, crd, plan->edits.at[i].node, why);
    }
    const char *objection =
        plan->changes_schemas ? ct_loosenings_objection(tree, crd, plan->edits) : NULL;
    if (objection)
        ct_plan_refuse(plan, crd, NULL, objection);
}

static void explain_drop(const ct_safeguards *safeguards, ct_linter *linter,
                         const ct_version *version) {
    ct_arena *keep = linter->keep;
    const ct_crd *crd = version->crd;
    ct_finding *finding =
        ct_linter_report(linter, CT_ID_DROPPED_VERSION, CT_WARNING, crd, version->node,
                         "%.*s loses its version %.*s", CT_FMT(crd->name), CT_FMT(version->name));
    finding->version = ct_arena_copy(keep, version->name);
    if (version->served)
        ct_finding_detail(keep, finding,
                          "it was served: clients and manifests that use it will fail");
    if (!CT_GET(CT_GET(crd->node, "status"), "storedVersions") && !crd->saved_stored_versions)
        CT_PUSH(
            keep, finding->details,
            safeguards->has_saved
                ? "--saved does not hold this CRD, so its status.storedVersions is unknown; "
                  "was it saved from the right cluster?"
                : "before an upgrade, it must be out of the cluster's status.storedVersions; to check, "
                  "save `kubectl get crd -o yaml` and pass it as --saved");
    ct_finding_detail(
        keep, finding,
        "server-side apply fails on objects whose managedFields name it; before an upgrade, run `%s`",
        migration_from(linter->scratch, version));
}

static void explain_collapse(ct_linter *linter, const ct_schema *schema) {
    ct_arena *keep = linter->keep;
    const ct_version *version = schema->version;
    const ct_crd *crd = version->crd;
    const char *path = ct_schema_path(keep, schema);
    ct_finding *finding =
        ct_linter_report(linter, CT_ID_COLLAPSED, CT_WARNING, crd, schema->node,
                         "`%s` of %.*s (%.*s) accepts any object from here on", *path ? path : ".",
                         CT_FMT(crd->name), CT_FMT(version->name));
    finding->version = ct_arena_copy(keep, version->name);
    finding->field = path;
    finding->details = ct_collapse_losses(keep, schema);
}

void ct_safety_explain(const ct_safeguards *safeguards, ct_linter *linter, const ct_crd *crd,
                       const ct_plan *plan) {
    for (size_t i = 0; plan->changes_behaviour && i < plan->edits.len; i++) {
        const ct_edit *edit = &plan->edits.at[i];
        const ct_version *dropped = dropped_version(crd, edit);
        if (dropped)
            explain_drop(safeguards, linter, dropped);
        else if (edit->kind == CT_EDIT_COLLAPSE)
            explain_collapse(linter, edit->schema);
        else if (edit->class_ == CT_BEHAVIOUR)
            ct_linter_report(linter, CT_ID_CHANGED, CT_WARNING, crd, edit->node,
                             "%s changes the behaviour of %.*s here", edit->origin,
                             CT_FMT(crd->name));
    }
    if (plan->changes_schemas)
        ct_loosenings_explain(linter, crd, plan->edits);
    if (plan->cost.etcd_bytes > crd->cost->etcd_bytes)
        ct_linter_report(linter, CT_ID_GROWS, CT_WARNING, crd, NULL,
                         "%.*s takes more room in etcd than before", CT_FMT(crd->name));
}
