/* Changes to what a CRD says of itself, outside its versions. */
#include "diff/changes.h"

#include "schema/equal.h"

static ct_change *add(ct_classifier *c, ct_change_class class_, ct_change_kind kind, ct_entries e,
                      const char *consequence) {
    ct_change *change =
        ct_of_crd(CT_CHANGE_ADD(c, class_, kind, "%s%s", ct_describe_entries(c, e), consequence));
    if (e.now)
        ct_change_move(c, change, e.now);
    return change;
}

static ct_entries entries_of(ct_entries maps, ct_str key) {
    return (ct_entries){ct_effective(ct_node_get(maps.old, key)),
                        ct_effective(ct_node_get(maps.now, key))};
}

/* Judges each key that differs between two maps. */
static void judge_each(ct_classifier *c, ct_entries maps, ct_change_judge *judge) {
    const ct_node *entry = NULL;
    CT_EACH(entry, maps.old) {
        ct_entries e = entries_of(maps, ct_node_key(entry));
        if (e.old && !ct_node_equal(e.old, e.now))
            judge(c, e);
    }
    CT_EACH(entry, maps.now) {
        ct_entries e = entries_of(maps, ct_node_key(entry));
        if (!e.old && e.now)
            judge(c, e);
    }
}

static const char refused[] = ", so the server refuses the update";

void ct_judge_scope(ct_classifier *c, ct_entries e) {
    add(c, CT_CHANGE_BREAKING, CT_KIND_SCOPE, e, refused)->is_refusal = true;
}

static void judge_aliases(ct_classifier *c, ct_entries e) {
    ct_nodes lost = ct_items_not_in(c->scratch, e.old, e.now);
    ct_nodes added = ct_items_not_in(c->scratch, e.now, e.old);
    ct_str key = ct_entries_key(e);
    if (lost.len)
        CT_CHANGE_ADD(c, CT_CHANGE_BREAKING, CT_KIND_NAMES, "the CRD's `%.*s` have lost %s",
                      CT_FMT(key), ct_show_values(c, lost));
    if (added.len)
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_NAMES, "the CRD's `%.*s` have gained %s",
                      CT_FMT(key), ct_show_values(c, added));
}

static void judge_name(ct_classifier *c, ct_entries e) {
    if (ct_node_type(e.old ? e.old : e.now) == CT_SEQ)
        judge_aliases(c, e);
    else
        add(c, CT_CHANGE_BREAKING, CT_KIND_NAMES, e, "");
}

void ct_judge_names(ct_classifier *c, ct_entries e) {
    ct_entries kinds = entries_of(e, CT_STR("kind"));
    if (ct_node_equal(kinds.old, kinds.now))
        judge_each(c, e, judge_name);
    else
        add(c, CT_CHANGE_BREAKING, CT_KIND_NAMES, kinds, refused)->is_refusal = true;
}

static bool is_unset_or_bundle(const ct_node *entry) {
    return ct_node_type(ct_effective(entry)) == CT_NULL ||
           ct_str_is(ct_node_key(entry), "caBundle");
}

void ct_judge_conversion(ct_classifier *c, ct_entries e) {
    if (c->refuses_webhook)
        return;
    if (ct_equal(e.old, e.now, (ct_equality){.ignores = is_unset_or_bundle})) {
        /* In a cluster, a controller puts it there. */
        if (!c->has_live)
            CT_CHANGE_ADD(c, CT_CHANGE_RISKY, CT_KIND_CONVERSION,
                          "the conversion webhook has another `caBundle`");
        return;
    }
    const char *what = e.now ? "differs" : "is gone";
    CT_CHANGE_ADD(c, CT_CHANGE_RISKY, CT_KIND_CONVERSION, "the conversion webhook %s",
                  e.old ? what : "is new");
}

/* For spec.preserveUnknownFields. */
void ct_judge_pruning(ct_classifier *c, ct_entries e) {
    if (e.old)
        ct_of_crd(
            CT_CHANGE_ADD(c, CT_CHANGE_BREAKING, CT_KIND_UNKNOWN_FIELDS,
                          "no longer sets `preserveUnknownFields`, so unknown fields are dropped"));
    else
        ct_of_crd(CT_CHANGE_ADD(c, CT_CHANGE_RISKY, CT_KIND_UNKNOWN_FIELDS,
                                "now sets `preserveUnknownFields`"));
}

/* Whether a well-known tool acts on the label or the annotation. */
static bool is_instruction(ct_str key) {
    static const char *const prefixes[] = {"helm.sh/resource-policy",
                                           "helm.sh/hook",
                                           "argocd.argoproj.io/sync-",
                                           "kustomize.toolkit.fluxcd.io/prune",
                                           "cert-manager.io/inject-",
                                           "service.beta.openshift.io/inject-",
                                           "cluster.x-k8s.io/v",
                                           "config.kubernetes.io/local-config",
                                           NULL};
    return ct_str_any(key, ct_str_starts, prefixes);
}

/* Whether it only says what made the CRD, or which release it is of. */
static bool is_stamp(ct_str key) {
    return ct_str_has_nocase(key, "version") || ct_str_has_nocase(key, "generat") ||
           ct_str_is(key, "helm.sh/chart") || ct_str_is(key, "api-approved.kubernetes.io");
}

static void judge_label(ct_classifier *c, ct_entries e) {
    ct_str key = ct_entries_key(e);
    ct_change_class class_ = is_stamp(key) ? CT_CHANGE_DOCS : CT_CHANGE_COMPATIBLE;
    bool changes_installing =
        ct_str_starts(key, "helm.sh/hook") || ct_str_ends(key, "/local-config");
    if (is_instruction(key) && (e.old || changes_installing))
        class_ = CT_CHANGE_RISKY;
    add(c, class_, CT_KIND_METADATA, e, "");
}

/* For labels and annotations. */
void ct_judge_labels(ct_classifier *c, ct_entries e) {
    if (ct_node_type(e.old ? e.old : e.now) == CT_MAP)
        judge_each(c, e, judge_label);
    else
        ct_judge_metadata(c, e);
}

void ct_judge_metadata(ct_classifier *c, ct_entries e) {
    add(c, CT_CHANGE_COMPATIBLE, CT_KIND_METADATA, e, "");
}
