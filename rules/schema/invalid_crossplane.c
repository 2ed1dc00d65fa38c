/* What Crossplane's own CRDs refuse in an XRD or an activation policy. */
#include "invalid.h"

static void check_policy(const ct_host *h, ct_run *run, const ct_node *policy) {
    const ct_node *spec = h->get(policy, CT_STR("spec"));
    const ct_node *entries = h->get(spec, CT_STR("activate"));
    /* One without a `spec` is a patch, or a test's assertion. */
    if (!spec || h->count(entries))
        return;
    ct_finding *finding = h->report(
        run, entries ? entries : spec,
        "this ManagedResourceActivationPolicy would be rejected: `spec.activate` lists nothing");
    h->advise(finding, "list at least one name or glob, or leave the policy out");
}

static void check_xrd(const ct_host *h, ct_run *run, const ct_node *xrd, bool is_v2) {
    const ct_node *spec = h->get(xrd, CT_STR("spec"));
    ct_str scope = ct_known_string(h, spec, "scope");
    bool is_legacy = scope.len ? ct_str_is(scope, "LegacyCluster") : !is_v2;
    if (!h->get(spec, CT_STR("names")) || (is_legacy && !is_v2)) /* a patch has no names */
        return;
    ct_finding *finding = NULL;
    for (const char *const *key = CT_CHOICES("scope", "claimNames", "connectionSecretKeys"); *key;
         key++) {
        const ct_node *entry = h->get(spec, ct_str_of(*key));
        bool is_scope = strcmp(*key, "scope") == 0;
        if (h->type(entry) == CT_NULL || (is_scope && !is_legacy))
            continue;
        const char *problem = h->format(run, "%s has no `%s%s`",
                                        is_v2 ? "apiextensions.crossplane.io/v2"
                                              : "a scope other than `LegacyCluster`",
                                        *key, is_scope ? ": LegacyCluster" : "");
        if (finding) {
            h->detail(finding, "also line %u: %s", h->place(run, entry).line, problem);
            continue;
        }
        finding = h->report(
            run, entry,
            h->format(run, "this CompositeResourceDefinition would be rejected: %s", problem));
        h->set_cause(finding, *key);
        h->alternative(
            finding, "claims and connection secrets",
            "remove the field; to keep it, use apiextensions.crossplane.io/v1 with `scope: LegacyCluster`");
    }
}

void ct_invalid_crossplane(const ct_host *h, ct_run *run, const ct_document *document) {
    if (document->is_template) /* an action may print the entries, or leave them out */
        return;
    ct_str api_version, kind;
    const ct_node *object = NULL;
    for (size_t i = 0; (object = h->object_at(run, i, &api_version, &kind)); i++) {
        if (!ct_str_starts(api_version, "apiextensions.crossplane.io/"))
            continue;
        if (ct_str_is(kind, "ManagedResourceActivationPolicy"))
            check_policy(h, run, object);
        else if (ct_str_is(kind, "CompositeResourceDefinition"))
            check_xrd(h, run, object, ct_str_ends(api_version, "/v2"));
    }
}
