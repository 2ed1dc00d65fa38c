/* yaml/template-braces: documentation in a Helm template that Helm would take for code. */
#include "quirks.h"

static const char *describe(const ct_host *h, ct_run *run, const ct_document *document,
                            const ct_quirk *quirk) {
    (void)document;
    const char *action = ct_quirks_excerpt(h, run, quirk->written);
    if (quirk->fault)
        return h->format(run, "Helm cannot parse `%s` in this `%.*s`: %s", action,
                         CT_FMT(h->key(quirk->node)), quirk->fault);
    return h->format(run, "Helm would run `%s` in this `%.*s`", action,
                     CT_FMT(h->key(quirk->node)));
}

static void on_document(const ct_host *h, ct_run *run, const ct_document *document) {
    ct_finding *finding = ct_quirks_report(h, run, document, CT_QUIRK_DOC_ACTION, describe, NULL);
    if (!finding)
        return;
    if (!ct_quirks_worst(document, CT_QUIRK_DOC_ACTION)->fault)
        h->soften(finding, CT_WARNING);
    bool can_escape = false;
    for (const ct_quirk *quirk = document->quirks; quirk; quirk = quirk->next)
        can_escape |= quirk->can_escape;
    if (can_escape)
        h->fix(finding, "strip --fix yaml/template-braces");
    else
        h->advise(finding, "to keep it as text, write it as {{`{{ ... }}`}}");
    h->alternative(
        finding, "Helm's upgrades of the CRD, and its objects if you skip a step",
        "first publish a release with `helm.sh/resource-policy: keep` on the CRD, and then move the CRD to crds/. Without that release, the next `helm upgrade` deletes the CRD and all its objects");
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    for (const ct_quirk *quirk = crd->document->quirks; quirk; quirk = quirk->next)
        if (quirk->kind == CT_QUIRK_DOC_ACTION)
            h->escape(run, quirk->node);
}

const ct_rule ct_yaml_template_braces = {
    .size = sizeof(ct_rule),
    .id = "yaml/template-braces",
    .summary = "Helm would run braces in documentation as an action",
    .help = "Descriptions often show examples such as `{{ .Labels.name }}`. Once the CRD is copied "
            "into a chart's `templates/`, Helm runs them: the install fails, or the example "
            "vanishes from the text. The finding is an error if Helm cannot parse the braces, "
            "since the chart then fails under all values. Otherwise it is a warning.\n\n"
            "`crdtrim strip --fix yaml/template-braces` wraps the braces in a string literal, so "
            "that Helm prints them as they are written. It leaves alone an action that uses the "
            "chart's values, variables or helpers, since that may be meant. If it is, ignore this "
            "rule for the CRD in the configuration.\n\n"
            "An action that only prints a string literal is not reported. Braces in a CRD that is "
            "no template are just text.",
    .bad = "description: The subject, such as {{ .Labels.alertname }}.\n",
    .good = "description: The subject, such as {{`{{ .Labels.alertname }}`}}.\n",
    .severity = CT_ERROR,
    .flags = CT_RULE_EDITS_DOCS,
    .on_document = on_document,
    .on_crd = on_crd,
};
