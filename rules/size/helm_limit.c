#include "pack.h"

static bool would_fit(const ct_host *h, ct_run *run, ct_limited_size size, int64_t bytes) {
    ct_limited_size moved = {bytes, size.limit, 0};
    return bytes && !(ct_limit_is_exceeded(size) ? ct_limit_is_exceeded(moved)
                                                 : ct_limit_is_near(h, run, moved));
}

#define LIMITS_FILES "Helm 3.17.3 to 3.21 and 4.0 to 4.2"
#define DELETES_CRDS                                                                               \
    "the next `helm upgrade` deletes a CRD that has left the release, and all its objects, "       \
    "unless a release that gives it the annotation `helm.sh/resource-policy: keep` comes first"

/* From the least loss to the most. The host keeps only the commands that it finds to be enough. */
static void offer_remedies(const ct_host *h, ct_run *run, ct_finding *f, const ct_package *chart,
                           ct_limited_size size) {
    bool fits_with_subchart = would_fit(h, run, size, chart->with_subchart);
    h->fix(f, "strip --minify");
    ct_limit_offer_package_fit(h, run, f, size, CT_LIMIT_HELM);
    if (fits_with_subchart) {
        h->advise(
            f,
            "move the CRDs to a subchart, whose files Helm leaves out of the Secret. "
            "Keep those from templates/ in its templates/, and keep it switched on: " DELETES_CRDS);
    } else if (would_fit(h, run, size, chart->without_crds)) {
        h->advise(f, "list in .helmignore any large file that the chart does not need");
        h->alternative(f, "Helm's upgrades of the CRDs, and their objects if you skip a step",
                       "put the CRDs, without Helm actions, in the crds/ of a chart under charts/. "
                       "That takes them out of the release: " DELETES_CRDS);
    }
}

static void check_release(const ct_host *h, ct_run *run, const ct_package *chart) {
    ct_limited_size size = {chart->packed_bytes, CT_MAX_HELM, 0};
    ct_limited_size most = {chart->with_all_branches, CT_MAX_HELM, 0};
    ct_finding *f = NULL;
    if (ct_limit_is_exceeded(size) && chart->least_bytes <= CT_MAX_HELM) {
        f = h->report_set(run, chart->place, NULL,
                          "the chart may be too big for Helm's release Secret");
        h->soften(f, CT_WARNING);
        h->detail(f, "an estimated %s, of which only %s bytes are sure",
                  ct_limit_text(h, run, size), h->number(run, chart->least_bytes));
    } else if (ct_limit_is_near(h, run, size)) {
        f = ct_limit_report_package(h, run, chart, size, "Helm's release Secret");
    } else if (ct_limit_is_exceeded(most)) {
        f = h->report_set(run, chart->place, NULL,
                          "with other values, the chart may be too big for Helm's release Secret");
        h->soften(f, CT_WARNING);
        h->detail(f, "with all that its templates can switch on, an estimated %s",
                  ct_limit_text(h, run, most));
        size = most;
    } else {
        return;
    }
    if (chart->needs_rendering)
        h->detail(f, "its templates have logic: --render gives a closer figure");
    offer_remedies(h, run, f, chart, size);
}

static void check_largest_file(const ct_host *h, ct_run *run, const ct_package *chart) {
    ct_limited_size size = {chart->largest_file_bytes, CT_MAX_CHART_FILE, 0};
    if (!chart->largest_file || !ct_limit_is_near(h, run, size))
        return;
    ct_finding *f = h->report_set(run, chart->place, NULL,
                                  h->format(run, "%s %s a chart's file in " LIMITS_FILES,
                                            chart->largest_file, ct_limit_verdict(size)));
    if (!ct_limit_is_exceeded(size))
        h->soften(f, CT_WARNING);
    h->detail(f, "%s", ct_limit_text(h, run, size));
    h->advise(f, "split the file, or list it in .helmignore if the chart does not need it");
    h->fix(f, "strip --minify");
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
    .help =
        "Helm keeps each release in a Secret of at most 1,048,576 bytes. It holds the top "
        "chart's files and the rendered manifest, compressed, so a CRD under `templates/` "
        "counts twice and one in a subchart's `crds/` not at all. Neither `helm lint` nor a "
        "dry run notices a release that is too big. " LIMITS_FILES
        " also refuse a chart with a file of "
        "over 5,242,880 bytes; other releases have no such limit.\n\n"
        "Take care when you move a CRD out of `templates/`, whether to a `crds/` folder or to "
        "a chart that is installed apart: " DELETES_CRDS
        ". A move to the `templates/` of a subchart that is switched on keeps it in the release.\n\n"
        "The Secret's size is an estimate, made by running the templates with the chart's default "
        "values and packing the result as Helm does. Where an action cannot be followed without "
        "Helm, this is an error only if the chart is too big whatever that action prints. If the "
        "verdict depends on the action, `input/opaque` names it, and `--render` runs Helm to settle "
        "it. A chart also gets a warning if only branches that are switched off would make it too "
        "big.\n\n"
        "Past 90% of either limit this is a warning, since users' values go into the same "
        "Secret.",
    .bad = "# Chart.yaml, with megabytes of CRDs in templates/\n"
           "name: operator\n",
    .good = "# Chart.yaml, with the CRDs in charts/crds/templates/\n"
            "name: operator\n"
            "dependencies:\n"
            "- {name: crds, version: 1.0.0}\n",
    .severity = CT_ERROR,
    .flags = CT_RULE_MEASURES_SIZE | CT_RULE_LIMIT,
    .options = ct_limit_options,
    .on_set = on_set,
};
