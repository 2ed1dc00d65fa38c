#include "pack.h"

const ct_option ct_limit_options[] = {
    {sizeof(ct_option), "warn-at", CT_OPTION_PERCENT, "90%",
     "The share of the limit past which there is a warning"},
    {0},
};

bool ct_limit_is_near(const ct_host *h, ct_run *run, ct_limited_size size) {
    return ct_limit_is_exceeded(size) || size.bytes * 100 > size.limit * h->option(run, "warn-at");
}

const char *ct_limit_verdict(ct_limited_size size) {
    return ct_limit_is_exceeded(size) ? "is too big for" : "is nearly too big for";
}

const char *ct_limit_text(const ct_host *h, ct_run *run, ct_limited_size size) {
    const char *bytes = h->number(run, size.bytes), *limit = h->number(run, size.limit);
    long long percent = ct_rounded_percent(size.bytes, size.limit);
    /* "100%" would not tell on which side of the limit it is. */
    if (percent == 100 && size.bytes != size.limit)
        return h->format(run, "%s bytes, just %s the %s allowed", bytes,
                         ct_limit_is_exceeded(size) ? "over" : "under", limit);
    return h->format(run, "%s bytes, %lld%% of the %s allowed", bytes, percent, limit);
}

ct_finding *ct_limit_report(const ct_host *h, ct_run *run, const ct_crd *crd, ct_limited_size size,
                            const char *what) {
    ct_finding *f = h->report(
        run, NULL, h->format(run, "%.*s %s %s", CT_FMT(crd->name), ct_limit_verdict(size), what));
    h->identify(f, "", size.bytes);
    if (!ct_limit_is_exceeded(size))
        h->soften(f, CT_WARNING);
    const char *text = ct_limit_text(h, run, size);
    if (size.doc_bytes > 0)
        h->detail(f, "%s; documentation is %lld%% of it", text,
                  ct_rounded_percent(size.doc_bytes, size.bytes));
    else
        h->detail(f, "%s, with no documentation to remove", text);
    return f;
}

ct_finding *ct_limit_report_package(const ct_host *h, ct_run *run, const ct_package *package,
                                    ct_limited_size size, const char *what) {
    const char *noun = package->type == CT_PACKAGE_HELM ? "chart" : "bundle";
    ct_finding *f =
        h->report_set(run, package->place, NULL,
                      h->format(run, "the %s %s %s", noun, ct_limit_verdict(size), what));
    if (!ct_limit_is_exceeded(size))
        h->soften(f, CT_WARNING);
    h->detail(f, "an estimated %s", ct_limit_text(h, run, size));
    return f;
}

/* Plain `fit` leaves alone what is within its limit, so a warning needs this much headroom to go.
 * 0 if what is left without documentation would still get the warning. */
static int headroom_needed(const ct_host *h, ct_run *run, ct_limited_size size, int64_t bare) {
    int64_t warn_at = h->option(run, "warn-at");
    return warn_at > 0 && bare * 100 <= size.limit * warn_at ? (int)(100 - warn_at) : 0;
}

void ct_limit_offer_fit(const ct_host *h, ct_run *run, ct_finding *f, ct_limited_size size,
                        unsigned limit, const ct_crd *crd) {
    int64_t bare = size.bytes - size.doc_bytes;
    if (!ct_limit_is_exceeded(size)) {
        int headroom = headroom_needed(h, run, size, bare);
        if (headroom)
            h->fit(f, limit, headroom);
    } else if (bare <= size.limit) {
        h->fit(f, limit, 0);
    } else {
        if (size.doc_bytes > 0)
            h->detail(f, "removing documentation is not enough: %s bytes would be left",
                      h->number(run, bare));
        h->fit(f, limit, 0); /* the host adds `--allow loosen`, if that is enough */
        if (!crd->generated)
            h->alternative(f, CT_COLLAPSE_LOSS,
                           "collapse a large field with `crdtrim strip --collapse FIELD`");
    }
}

void ct_limit_offer_package_fit(const ct_host *h, ct_run *run, ct_finding *f, ct_limited_size size,
                                unsigned limit) {
    /* What it would pack to without documentation is not known here: the host tries it. */
    int headroom = headroom_needed(h, run, size, 0);
    if (ct_limit_is_exceeded(size))
        h->fit(f, limit, 0);
    else if (headroom)
        h->fit(f, limit, headroom);
}
