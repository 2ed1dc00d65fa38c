/* schema/removed-api: apiextensions.k8s.io/v1beta1. */
#include "common.h"

enum { REMOVED_IN = 22 };

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    const ct_node *api_version = h->get(crd->node, CT_STR("apiVersion"));
    if (!crd->legacy || crd->fragment || crd->document->kubernetes < REMOVED_IN ||
        h->is_dynamic(api_version) || crd->condition == CT_IF_CLUSTER)
        return;
    ct_finding *f = h->report(
        run, api_version,
        h->format(run, "%.*s uses apiextensions.k8s.io/v1beta1, which Kubernetes 1.%d removed",
                  CT_FMT(crd->name.len ? crd->name : CT_STR("this CRD")), REMOVED_IN));
    /* A baseline that is older than this rule could not name it, but has accepted the CRD. */
    if (crd->baseline && crd->baseline->apply_bytes == crd->cost->apply_bytes) {
        h->soften(f, CT_WARNING);
        h->detail(f, "this is only a warning while the CRD stays as the baseline has it");
    }
    if (crd->condition == CT_IF_VALUES) {
        h->soften(f, CT_WARNING);
        h->detail(f,
                  "its chart may leave it out; with `--render`, it is an error if Helm prints it");
    }
    h->alternative(f, "every stored field that the new schema does not declare",
                   "regenerate it as apiextensions.k8s.io/v1, where each of `versions` has its own "
                   "structural schema, subresources and printer columns");
    h->alternative(
        f, "every server since 1.22",
        "if it is for older clusters only, pass `--kubernetes 1.21`, or set `kubernetes` "
        "for this file in the configuration's `overrides`");
}

const ct_rule ct_schema_removed_api = {
    .size = sizeof(ct_rule),
    .id = "schema/removed-api",
    .summary = "The CRD is written in apiextensions.k8s.io/v1beta1",
    .help = "No API server since Kubernetes 1.22 takes this form. The rule is silent when "
            "`--kubernetes` is below 1.22, and `strip` and `fit` handle such files either way.\n\n"
            "A chart may keep the old form for old clusters. There is no finding if it computes "
            "the `apiVersion`, if a condition around the CRD asks what the cluster can do, or if "
            "the CRD is optional and a chart has it in v1 too. Any other optional CRD gets a "
            "warning. Under `--render`, each one that Helm prints is an error.\n\n"
            "It is also only a warning for a CRD that has not changed since the baseline, which "
            "may be older than this rule. A patch with neither group nor names is skipped.",
    .bad = "apiVersion: apiextensions.k8s.io/v1beta1\n"
           "kind: CustomResourceDefinition\n"
           "spec:\n"
           "  version: v1\n"
           "  validation:\n"
           "    openAPIV3Schema: {type: object}\n",
    .good = "apiVersion: apiextensions.k8s.io/v1\n"
            "kind: CustomResourceDefinition\n"
            "spec:\n"
            "  versions:\n"
            "  - name: v1\n"
            "    served: true\n"
            "    storage: true\n"
            "    schema:\n"
            "      openAPIV3Schema: {type: object}\n",
    .severity = CT_ERROR,
    .on_crd = on_crd,
};
