/* Crossplane's activation policies, which decide on the CRDs that a provider installs. */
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

void ct_invalid_policies(const ct_host *h, ct_run *run, const ct_document *document) {
    if (document->is_template) /* an action may print the entries */
        return;
    ct_str api_version, kind;
    const ct_node *object = NULL;
    for (size_t i = 0; (object = h->object_at(run, i, &api_version, &kind)); i++)
        if (ct_str_is(kind, "ManagedResourceActivationPolicy") &&
            ct_str_starts(api_version, "apiextensions.crossplane.io/"))
            check_policy(h, run, object);
}
