/* versions/helm-uninstall: a chart whose release owns its CRDs. */
#include "pack.h"

static void on_set(const ct_host *h, ct_run *run, const ct_set *set) {
    for (const ct_package *chart = set->packages; chart; chart = chart->next) {
        if (!chart->unkept_crds)
            continue;
        ct_finding *f = h->report_set(
            run, chart->place, NULL,
            h->format(run, "`helm uninstall` of this chart deletes %s%s, with all objects of %s",
                      chart->needs_rendering ? "at least " : "",
                      ct_counted(h, run, chart->unkept_crds, "CRD"),
                      chart->unkept_crds == 1 ? "its kind" : "their kinds"));
        h->identify(f, chart->path, chart->unkept_crds);
        h->detail(f, "the first is printed by %s", chart->unkept_template);
        h->alternative(f, "a clean uninstall",
                       "give each CRD the annotation `helm.sh/resource-policy: keep`");
    }
}

const ct_rule ct_versions_helm_uninstall = {
    .size = sizeof(ct_rule),
    .id = "versions/helm-uninstall",
    .summary = "`helm uninstall` deletes the chart's CRDs, and all their objects",
    .help = "A CRD that a template prints is a part of the release, unlike one in crds/. So "
            "`helm uninstall` deletes it, and the server then deletes its objects in every "
            "namespace. The annotation `helm.sh/resource-policy: keep` prevents that.\n\n"
            "A chart gets one note, which counts the CRDs that its values switch on. Without "
            "`--render`, a template that crdtrim cannot follow to its end is not counted.",
    .bad = "# templates/lamps.yaml\n"
           "metadata:\n"
           "  name: lamps.example.com\n",
    .good = "metadata:\n"
            "  name: lamps.example.com\n"
            "  annotations:\n"
            "    helm.sh/resource-policy: keep\n",
    .severity = CT_NOTE,
    .on_set = on_set,
};
