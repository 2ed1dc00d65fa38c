/* yaml/template-braces: documentation in a Helm template that Helm would take for code. */
#include "quirks.h"

static const char *describe(const ct_host *h, ct_run *run, const ct_document *document,
                            const ct_quirk *quirk) {
    (void)document;
    return h->format(run, "Helm would run `%s` in this `%.*s`",
                     ct_quirks_excerpt(h, run, quirk->written), CT_FMT(h->key(quirk->node)));
}

static void on_document(const ct_host *h, ct_run *run, const ct_document *document) {
    ct_quirks_report(h, run, document, CT_QUIRK_DOC_ACTION, describe,
                     "to keep it as text, write it as {{`{{ ... }}`}}, or move the CRD to crds/");
}

const ct_rule ct_yaml_template_braces = {
    .size = sizeof(ct_rule),
    .id = "yaml/template-braces",
    .summary = "Helm would run braces in documentation as an action",
    .help = "Descriptions often show examples such as `{{ .Labels.name }}`. Once the CRD is copied "
            "into a chart's `templates/`, Helm runs them: the install fails, or the example "
            "vanishes from the text.\n\n"
            "An action that only prints a string literal is the usual escape, and is not "
            "reported. Braces in a CRD that is no template are just text. The rule cannot tell an "
            "action that is meant; ignore it for such a CRD in the configuration.",
    .bad = "description: The subject, such as {{ .Labels.alertname }}.\n",
    .good = "description: The subject, such as {{`{{ .Labels.alertname }}`}}.\n",
    .severity = CT_WARNING,
    .on_document = on_document,
};
