#include "pack.h"

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    ct_limited_size size = {crd->cost->apply_bytes, CT_MAX_APPLY, crd->cost->doc_bytes};
    if (!h->limit_counts(run, CT_LIMIT_APPLY) || !ct_limit_is_near(h, run, size))
        return;
    ct_finding *f = ct_limit_report(h, run, crd, size, "`kubectl apply`");
    h->advise(f, "install with `kubectl apply --server-side`, and set `limits: [etcd]`");
    ct_limit_offer_fit(h, run, f, size, 0);
}

const ct_rule ct_size_apply_limit = {
    .size = sizeof(ct_rule),
    .id = "size/apply-limit",
    .summary = "A CRD is too big for client-side `kubectl apply`",
    .help = "Client-side `kubectl apply`, which Argo CD also uses by default, copies the whole CRD "
            "into an annotation, and an object's annotations may hold 262,144 bytes. Past that it "
            "fails with `metadata.annotations: Too long`. What counts is compact JSON, so comments "
            "and indentation make no difference.\n\n"
            "Server-side apply, `kubectl create`, Helm and Crossplane write no such annotation. If "
            "you install only with those, leave `apply` out of `limits`.\n\n"
            "Past 90% of the limit this is a warning, since one new field of a Kubernetes type can "
            "fill the rest.",
    .bad = "# A CRD of 300,000 bytes, and in .crdtrim.yaml:\n"
           "limits: [apply, etcd]\n",
    .good = "# The same CRD, installed with `kubectl apply --server-side`:\n"
            "limits: [etcd]\n",
    .severity = CT_ERROR,
    .flags = CT_RULE_MEASURES_SIZE,
    .options = ct_limit_options,
    .on_crd = on_crd,
};
