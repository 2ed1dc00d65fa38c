#include "pack.h"

/* In floating point, since a baseline may hold any number. */
static double growth_percent(int64_t before, int64_t now) {
    return before > 0 ? ((double)now - (double)before) * 100 / (double)before : 0;
}

static void offer_new_baseline(const ct_host *h, ct_finding *f) {
    h->alternative(f, "the reports of all other present findings",
                   "if that is intended, accept it with `crdtrim check --write-baseline FILE`");
}

static void check_cel(const ct_host *h, ct_run *run, const ct_crd *crd) {
    int64_t before = crd->baseline->cel_cost, now = crd->cost->cel_cost;
    if (before < 0 || now < 0 || now - before <= h->option(run, "max-cel-growth"))
        return;
    ct_finding *f = h->report(
        run, NULL,
        h->format(run, "the CEL rules of %.*s cost more than in the baseline", CT_FMT(crd->name)));
    h->identify(f, "", now);
    h->detail(f, "from %s to %s, of the %s allowed", ct_cel_figure(h, run, (uint64_t)before),
              ct_cel_figure(h, run, (uint64_t)now), h->number(run, CT_MAX_CEL_TOTAL));
    offer_new_baseline(h, f);
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    const ct_cost *before = crd->baseline, *now = crd->cost;
    if (!before)
        return;
    check_cel(h, run, crd);
    double size = growth_percent(before->apply_bytes, now->apply_bytes);
    double heap = growth_percent(before->heap_bytes, now->heap_bytes);
    bool bigger = size > (double)h->option(run, "max-growth") &&
                  now->apply_bytes - before->apply_bytes >= h->option(run, "min-size");
    if (!bigger && heap <= (double)h->option(run, "max-memory-growth"))
        return;

    ct_finding *f = h->report(run, NULL,
                              h->format(run, "%.*s %s %.1f%% since the baseline", CT_FMT(crd->name),
                                        bigger ? "has grown by" : "has grown in memory by",
                                        bigger ? size : heap));
    h->identify(f, "", crd->cost->apply_bytes);
    h->detail(f, "from %s to %s bytes, and from an estimated %s to %s of heap",
              h->number(run, before->apply_bytes), h->number(run, now->apply_bytes),
              h->bytes(run, before->heap_bytes), h->bytes(run, now->heap_bytes));
    offer_new_baseline(h, f);
}

static const ct_option options[] = {
    {sizeof(ct_option), "max-growth", CT_OPTION_PERCENT, "1%",
     "How much a CRD's `apply_bytes` may grow"},
    {sizeof(ct_option), "min-size", CT_OPTION_BYTES, "0",
     "Growth by fewer bytes is not reported, whatever its share"},
    {sizeof(ct_option), "max-memory-growth", CT_OPTION_PERCENT, "10%",
     "How much a CRD's estimated heap may grow"},
    {sizeof(ct_option), "max-cel-growth", CT_OPTION_COUNT, "1000000",
     "By how much a CRD's `cel_cost` may rise; the default is 1% of its budget"},
    {0},
};

const ct_rule ct_size_growth = {
    .size = sizeof(ct_rule),
    .id = "size/growth",
    .summary = "A CRD has grown since the baseline",
    .help = "With `--baseline`, each CRD is compared with the sizes recorded under its name, so "
            "that growth is seen in the change that causes it. A CRD that the baseline does not "
            "have is not reported.\n\n"
            "1% lets a reworded description through, but not a new type. Memory has a threshold "
            "of its own because serving a version again, or a few CEL rules, can add much memory "
            "and few bytes; it is 10% because that figure is an estimate. The cost of CEL rules "
            "is compared too, since one changed bound can multiply it.",
    .bad = "# The baseline was written before this field was added.\n"
           "sidecars:\n"
           "  type: array\n"
           "  items: {type: object} # and all the fields of a Container\n",
    .good = "sidecarImages:\n"
            "  type: array\n"
            "  items: {type: string}\n",
    .severity = CT_WARNING,
    .flags = CT_RULE_MEASURES_SIZE | CT_RULE_READS_BASELINE,
    .options = options,
    .on_crd = on_crd,
};
