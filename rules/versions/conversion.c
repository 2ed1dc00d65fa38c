/* versions/conversion: a conversion webhook that keeps a CRD from being installed or updated. */
#include "pack.h"

static void report_placeholder(const ct_host *h, ct_run *run, const ct_node *bundle, ct_str name,
                               bool is_refused) {
    ct_finding *f = h->report(
        run, bundle, h->format(run, "the `caBundle` of %.*s holds no certificate", CT_FMT(name)));
    h->set_cause(f, "placeholder");
    if (is_refused) {
        h->detail(f, "the cluster's CRD is established, so the API server would refuse the update");
    } else {
        h->soften(f, CT_WARNING);
        h->detail(f, "since 1.31, the CRD is not served until a certificate is put there, and "
                     "applying this manifest again is then refused");
    }
    h->advise(f, "remove `caBundle`, and let whatever injects the certificate add it");
}

static void report_removal(const ct_host *h, ct_run *run, const ct_crd *crd, const char *owner) {
    ct_finding *f = h->report_crd(
        run, NULL,
        h->format(run, "drops its conversion webhook, whose `caBundle` the manager `%s` owns",
                  owner));
    h->set_cause(f, "removal");
    h->detail(f,
              "a server-side apply leaves that `caBundle` behind, so the API server would refuse "
              "the update");
    h->alternative(f, "the conversion of objects that are stored in another version",
                   "just before the upgrade, run `kubectl patch crd %s --type=merge -p "
                   "'{\"spec\":{\"conversion\":{\"strategy\":\"None\",\"webhook\":null}}}'`",
                   h->quote(run, crd->name));
}

/* kubebuilder used to write the placeholder into the patch that adds the webhook. */
static void on_document(const ct_host *h, ct_run *run, const ct_document *document) {
    ct_str api_version;
    ct_str kind = {0};
    const ct_node *patch = document->is_patch ? h->object_at(run, 0, &api_version, &kind) : NULL;
    const ct_node *bundle = h->placeholder_bundle(patch);
    if (bundle && ct_str_is(kind, "CustomResourceDefinition"))
        report_placeholder(h, run, bundle,
                           ct_known_string(h, h->get(patch, CT_STR("metadata")), "name"), false);
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    if (crd->fragment || crd->document->is_patch)
        return;
    const ct_saved_conversion *saved = crd->saved_conversion;
    const ct_node *bundle = h->placeholder_bundle(crd->node);
    if (crd->webhook == CT_WEBHOOK_WRITTEN && bundle)
        report_placeholder(h, run, bundle, crd->name,
                           saved && saved->guards_bundle && !crd->document->is_template);
    else if (crd->webhook == CT_WEBHOOK_NONE && saved && saved->bundle_owner)
        report_removal(h, run, crd, saved->bundle_owner);
}

const ct_rule ct_versions_conversion = {
    .size = sizeof(ct_rule),
    .id = "versions/conversion",
    .summary = "A webhook's `caBundle` keeps the CRD from being served or updated",
    .help =
        "Since Kubernetes 1.31, a new CRD is not served while the `caBundle` of its conversion "
        "webhook holds no certificate, as with kubebuilder's old placeholder `Cg==`. An injector "
        "such as cert-manager can mend that, but the server then refuses the next update that puts "
        "the placeholder back. That is only a warning, unless `--saved` shows that the "
        "cluster would refuse the update.\n\n"
        "The server also refuses a server-side apply that takes the webhook away while another "
        "manager owns the `caBundle`, since that field stays behind. To see this, the rule needs "
        "`--saved` with the output of `kubectl get crd -o yaml --show-managed-fields`.",
    .bad = "clientConfig:\n"
           "  caBundle: Cg==\n"
           "  service: {namespace: system, name: webhook-service}\n",
    .good = "clientConfig:\n"
            "  service: {namespace: system, name: webhook-service}\n",
    .severity = CT_ERROR,
    .on_document = on_document,
    .on_crd = on_crd,
};
