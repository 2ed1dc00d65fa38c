#include "quirks.h"

enum { SHOWN = 5, EXCERPT_BYTES = 60 };

/* The readers note quirks as they finish with them, which is not the order of the source. */
static const ct_quirk *first_from(const ct_document *document, ct_quirk_kind kind, size_t offset,
                                  int64_t *count) {
    const ct_quirk *first = NULL;
    *count = 0;
    for (const ct_quirk *quirk = document->quirks; quirk; quirk = quirk->next) {
        if (quirk->kind != kind || quirk->offset < offset)
            continue;
        ++*count;
        if (!first || quirk->offset < first->offset)
            first = quirk;
    }
    return first;
}

const ct_quirk *ct_quirks_first(const ct_document *document, ct_quirk_kind kind) {
    int64_t count = 0;
    return first_from(document, kind, 0, &count);
}

const ct_quirk *ct_quirks_worst(const ct_document *document, ct_quirk_kind kind) {
    const ct_quirk *worst = NULL;
    for (const ct_quirk *quirk = document->quirks; quirk; quirk = quirk->next)
        if (quirk->kind == kind && quirk->fault && (!worst || quirk->offset < worst->offset))
            worst = quirk;
    return worst ? worst : ct_quirks_first(document, kind);
}

ct_finding *ct_quirks_report(const ct_host *h, ct_run *run, const ct_document *document,
                             ct_quirk_kind kind, ct_quirk_describer *describe, const char *advice) {
    const ct_quirk *lead = ct_quirks_worst(document, kind);
    if (!lead)
        return NULL;
    ct_finding *finding = h->report_at(run, lead->offset, describe(h, run, document, lead));
    int64_t left = 0;
    int shown = 1;
    for (const ct_quirk *quirk = first_from(document, kind, 0, &left); quirk;
         quirk = first_from(document, kind, quirk->offset + 1, &left)) {
        if (quirk->offset == lead->offset)
            continue;
        if (h->is_guarding(run)) {
            ct_finding *own = h->report_at(run, quirk->offset, describe(h, run, document, quirk));
            h->soften(own, lead->fault && !quirk->fault ? CT_WARNING : CT_ERROR);
            continue;
        }
        if (shown++ == SHOWN) {
            h->detail(finding, "and %s more",
                      h->number(run, left - (lead->offset > quirk->offset)));
            break;
        }
        h->detail(finding, "also line %u: %s", h->place(run, quirk->node).line,
                  describe(h, run, document, quirk));
    }
    if (advice)
        h->advise(finding, "%s", advice);
    return finding;
}

const char *ct_quirks_excerpt(const ct_host *h, ct_run *run, ct_str text) {
    size_t len = 0;
    while (len < text.len && len < EXCERPT_BYTES && (unsigned char)text.ptr[len] >= ' ')
        len++;
    while (len && len < text.len && (text.ptr[len] & 0xc0) == 0x80)
        len--;
    return h->format(run, "%.*s%s", (int)len, text.ptr, len < text.len ? "..." : "");
}
