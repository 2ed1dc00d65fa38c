#include "pack.h"

/* Either option makes Argo CD leave out the annotation that has the limit. */
static bool has_argo_option(const ct_host *h, const ct_crd *crd) {
    const ct_node *annotations =
        h->get(h->get(crd->node, CT_STR("metadata")), CT_STR("annotations"));
    ct_str rest = h->text(h->get(annotations, CT_STR("argocd.argoproj.io/sync-options")));
    for (size_t start = 0, end = 0; start < rest.len; start = ++end) {
        while (end < rest.len && rest.ptr[end] != ',' && rest.ptr[end] != ' ')
            end++;
        ct_str option = {rest.ptr + start, end - start};
        if (ct_str_is(option, "ServerSideApply=true") || ct_str_is(option, "Replace=true"))
            return true;
    }
    return false;
}

static void advise_for_chart(const ct_host *h, ct_finding *f, const ct_crd *crd) {
    if (has_argo_option(h, crd)) {
        h->soften(f, CT_NOTE);
        h->detail(f, "Helm installs it, and so does Argo CD with its `sync-options` annotation");
    } else {
        h->detail(f, "Helm itself installs it all the same, but Argo CD's default sync does not");
        if (crd->document->is_template)
            h->detail(f, "if an action prints Argo CD's `sync-options`, only --render sees them");
        h->advise(f, "for Argo CD, annotate it with `argocd.argoproj.io/sync-options: "
                     "ServerSideApply=true`");
    }
    h->advise(f, "if nobody applies it client-side, set `limits: [etcd, helm]`");
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    ct_limited_size size = {crd->cost->apply_bytes, CT_MAX_APPLY, crd->cost->doc_bytes};
    if (!h->limit_counts(run, CT_LIMIT_APPLY) || !ct_limit_is_near(h, run, size))
        return;
    ct_finding *f = ct_limit_report(h, run, crd, size, "`kubectl apply`");
    if (crd->document->in_chart)
        advise_for_chart(h, f, crd);
    else
        h->advise(
            f,
            "install with `kubectl apply --server-side`, and leave out that limit: `limits: [etcd, helm, olm]`");
    ct_limit_offer_fit(h, run, f, size, 0, crd);
}

const ct_rule ct_size_apply_limit = {
    .size = sizeof(ct_rule),
    .id = "size/apply-limit",
    .summary = "A CRD is too big for client-side `kubectl apply`",
    .help =
        "Client-side `kubectl apply`, which Argo CD also uses by default, copies the whole CRD "
        "into an annotation, and an object's annotations may hold 262,144 bytes. Past that it "
        "fails with `metadata.annotations: Too long`. What counts is compact JSON, so comments "
        "and indentation make no difference.\n\n"
        "Server-side apply, `kubectl create`, Helm and Crossplane write no such annotation. If "
        "you install only with those, leave `apply` out of `limits`. In a chart, a CRD whose "
        "`argocd.argoproj.io/sync-options` has `ServerSideApply=true` or `Replace=true` gets only a note. "
        "Prefer the first option: `Replace=true` overwrites the whole CRD, and with it what others "
        "have written there, such as a webhook's `caBundle`. With `Force=true` too, Argo CD deletes "
        "the CRD and all its objects.\n\n"
        "Past 90% of the limit this is a warning, since one new field of a Kubernetes type can "
        "fill the rest.",
    .bad = "# A CRD of 300,000 bytes, and in .crdtrim.yaml:\n"
           "limits: [apply, etcd]\n",
    .good = "# The same CRD, installed with `kubectl apply --server-side`:\n"
            "limits: [etcd, helm, olm]\n",
    .severity = CT_ERROR,
    .flags = CT_RULE_MEASURES_SIZE | CT_RULE_LIMIT,
    .options = ct_limit_options,
    .on_crd = on_crd,
};
