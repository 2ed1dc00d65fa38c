#include "pack.h"

const ct_option ct_gauge_options[] = {
    {sizeof(ct_option), "warn-at", CT_OPTION_PERCENT, "90%",
     "The share of the limit past which there is a warning"},
    {0},
};

bool ct_gauge_is_high(const ct_host *h, ct_run *run, ct_gauge gauge) {
    return ct_gauge_is_over(gauge) || gauge.bytes * 100 > gauge.limit * h->option(run, "warn-at");
}

const char *ct_gauge_verdict(ct_gauge gauge) {
    return ct_gauge_is_over(gauge) ? "is too big for" : "is nearly too big for";
}

const char *ct_gauge_text(const ct_host *h, ct_run *run, ct_gauge gauge) {
    const char *bytes = h->number(run, gauge.bytes), *limit = h->number(run, gauge.limit);
    long long percent = ct_percent(gauge.bytes, gauge.limit);
    /* "100%" would not tell on which side of the limit it is. */
    if (percent == 100 && gauge.bytes != gauge.limit)
        return h->format(run, "%s bytes, just %s the %s allowed", bytes,
                         ct_gauge_is_over(gauge) ? "over" : "under", limit);
    return h->format(run, "%s bytes, %lld%% of the %s allowed", bytes, percent, limit);
}

ct_finding *ct_gauge_report(const ct_host *h, ct_run *run, const ct_crd *crd, ct_gauge gauge,
                            const char *what) {
    ct_finding *f = h->report(
        run, NULL, h->format(run, "%.*s %s %s", CT_FMT(crd->name), ct_gauge_verdict(gauge), what));
    if (!ct_gauge_is_over(gauge))
        h->soften(f, CT_WARNING);
    const char *text = ct_gauge_text(h, run, gauge);
    if (gauge.doc_bytes > 0)
        h->detail(f, "%s; documentation is %lld%% of it", text,
                  ct_percent(gauge.doc_bytes, gauge.bytes));
    else
        h->detail(f, "%s, with no documentation to remove", text);
    return f;
}

ct_finding *ct_gauge_report_package(const ct_host *h, ct_run *run, const ct_package *package,
                                    ct_gauge gauge, const char *what) {
    const char *noun = package->type == CT_PACKAGE_HELM ? "chart" : "bundle";
    ct_finding *f =
        h->report_set(run, package->place, NULL,
                      h->format(run, "the %s %s %s", noun, ct_gauge_verdict(gauge), what));
    if (!ct_gauge_is_over(gauge))
        h->soften(f, CT_WARNING);
    h->detail(f, "an estimated %s", ct_gauge_text(h, run, gauge));
    return f;
}

/* Plain `fit` leaves alone what is within its limit, so a warning needs this much headroom to go.
 * 0 if what is left without documentation would still get the warning. */
static int headroom_needed(const ct_host *h, ct_run *run, ct_gauge gauge, int64_t bare) {
    int64_t warn_at = h->option(run, "warn-at");
    return warn_at > 0 && bare * 100 <= gauge.limit * warn_at ? (int)(100 - warn_at) : 0;
}

void ct_gauge_offer_fit(const ct_host *h, ct_run *run, ct_finding *f, ct_gauge gauge,
                        unsigned limit) {
    int64_t bare = gauge.bytes - gauge.doc_bytes;
    if (!ct_gauge_is_over(gauge)) {
        int headroom = headroom_needed(h, run, gauge, bare);
        if (headroom)
            h->fit(f, limit, headroom);
    } else if (bare <= gauge.limit) {
        h->fit(f, limit, 0);
    } else {
        if (gauge.doc_bytes > 0)
            h->detail(f, "removing documentation is not enough: %s bytes would be left",
                      h->number(run, bare));
        h->advise(f, "give up the validation of a large field with `crdtrim strip --collapse "
                     "FIELD`; `crdtrim size --by field` shows the largest");
    }
}

void ct_gauge_offer_package_fit(const ct_host *h, ct_run *run, ct_finding *f, ct_gauge gauge,
                                unsigned limit) {
    /* What it would pack to without documentation is not known here: the host tries it. */
    int headroom = headroom_needed(h, run, gauge, 0);
    if (ct_gauge_is_over(gauge))
        h->fit(f, limit, 0);
    else if (headroom)
        h->fit(f, limit, headroom);
}
