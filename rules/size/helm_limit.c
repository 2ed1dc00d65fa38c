#include "pack.h"

static void check_release(const ct_host *h, ct_run *run, const ct_package *chart) {
    ct_limited_size size = {chart->packed_bytes, CT_MAX_HELM, 0};
    if (!ct_limit_is_near(h, run, size))
        return;
    ct_finding *f = ct_limit_report_package(h, run, chart, size, "Helm's release Secret");
    if (chart->needs_rendering)
        h->detail(f, "its templates have logic: for a closer figure, pass the output of `helm "
                     "template` with --rendered");
    h->advise(f, "move the CRDs to a subchart, whose files Helm leaves out of the Secret");
    h->advise(f, "write them as one-line JSON with `crdtrim strip --minify`, which loses only "
                 "comments");
    ct_limit_offer_package_fit(h, run, f, size, CT_LIMIT_HELM);
}

static void check_largest_file(const ct_host *h, ct_run *run, const ct_package *chart) {
    ct_limited_size size = {chart->largest_file_bytes, CT_MAX_CHART_FILE, 0};
    if (!chart->largest_file || !ct_limit_is_near(h, run, size))
        return;
    ct_finding *f = h->report_set(run, chart->place, NULL,
                                  h->format(run, "%s %s a file of a Helm chart",
                                            chart->largest_file, ct_limit_verdict(size)));
    if (!ct_limit_is_exceeded(size))
        h->soften(f, CT_WARNING);
    h->detail(f, "%s", ct_limit_text(h, run, size));
    h->advise(f, "split the file, or list it in .helmignore if the chart does not need it");
    h->advise(f, "write its CRDs as one-line JSON with `crdtrim strip --minify`, which loses only "
                 "comments");
}

static void on_set(const ct_host *h, ct_run *run, const ct_set *set) {
    if (!h->limit_counts(run, CT_LIMIT_HELM))
        return;
    for (const ct_package *package = set->packages; package; package = package->next)
        if (package->type == CT_PACKAGE_HELM) {
            check_release(h, run, package);
            check_largest_file(h, run, package);
        }
}

const ct_rule ct_size_helm_limit = {
    .size = sizeof(ct_rule),
    .id = "size/helm-limit",
    .summary =
        "A chart is too big for Helm's release Secret, or has a file that Helm will not load",
    .help = "Helm keeps each release in a Secret of at most 1,048,576 bytes. It holds the top "
            "chart's files and the rendered manifest, compressed, so a CRD under `templates/` "
            "counts twice and one in a subchart's `crds/` not at all. Neither `helm lint` nor a "
            "dry run notices a release that is too big. Helm also refuses a chart with a file of "
            "over 5,242,880 bytes.\n\n"
            "The Secret's size is an estimate, made by packing the chart as Helm does. If the "
            "templates have logic, pass the output of `helm template` with `--rendered`.\n\n"
            "Past 90% of either limit this is a warning, since users' values go into the same "
            "Secret.",
    .bad = "# Chart.yaml, with megabytes of CRDs in templates/\n"
           "name: operator\n",
    .good = "# Chart.yaml, with the CRDs in charts/crds/\n"
            "name: operator\n"
            "dependencies:\n"
            "- {name: crds, version: 1.0.0}\n",
    .severity = CT_ERROR,
    .flags = CT_RULE_MEASURES_SIZE,
    .options = ct_limit_options,
    .on_set = on_set,
};
