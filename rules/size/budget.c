#include "pack.h"

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    ct_limited_size size = {crd->cost->apply_bytes, h->option(run, "max-size"),
                            crd->cost->doc_bytes};
    if (size.limit > 0 && ct_limit_is_exceeded(size))
        ct_limit_offer_fit(h, run, ct_limit_report(h, run, crd, size, "its budget"), size, 0, crd);
}

static const ct_option options[] = {
    {sizeof(ct_option), "max-size", CT_OPTION_BYTES, "0",
     "The most bytes that one CRD may have, as `kubectl apply` counts them; 0 for no budget"},
    {0},
};

const ct_rule ct_size_budget = {
    .size = sizeof(ct_rule),
    .id = "size/budget",
    .summary = "A CRD is bigger than you allow",
    .help = "Your own cap on a CRD's `apply_bytes`, for a limit that crdtrim does not know or to "
            "keep well clear of one that it does. `--max-size` sets it, and `fit` honours it.\n\n"
            "There is no budget by default, so the rule is silent until you set one.",
    .bad = "# A CRD of 150,000 bytes, and in .crdtrim.yaml:\n"
           "rules:\n"
           "  size/budget: {max-size: 100Ki}\n",
    .good = "# The same CRD after `crdtrim fit`, at 100,000 bytes:\n"
            "rules:\n"
            "  size/budget: {max-size: 100Ki}\n",
    .severity = CT_ERROR,
    .flags = CT_RULE_MEASURES_SIZE | CT_RULE_BUDGET | CT_RULE_LIMIT,
    .options = options,
    .on_crd = on_crd,
};
