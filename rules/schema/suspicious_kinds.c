/* The part of schema/suspicious that looks at the whole set. */
#include "suspicious.h"

#include <stdlib.h>

typedef struct claim {
    const ct_summary *crd;
    size_t order;
} claim;

static int compare_kinds(const ct_summary *a, const ct_summary *b) {
    int order = strcmp(a->kind, b->kind);
    return order ? order : strcmp(a->group, b->group);
}

static int compare_claims(const void *a, const void *b) {
    const claim *x = a;
    const claim *y = b;
    int order = compare_kinds(x->crd, y->crd);
    return order ? order : CT_ORDER(x->order, y->order);
}

static bool is_known(const char *text) {
    return text && *text && !ct_text_has_action(ct_str_of(text));
}

void ct_suspicious_kinds(const ct_host *h, ct_run *run, const ct_set *set) {
    claim *claims = h->alloc(run, (set->crd_count + 1) * sizeof *claims);
    size_t count = 0;
    for (const ct_summary *crd = set->crds; crd && count < set->crd_count; crd = crd->next)
        if (is_known(crd->name) && is_known(crd->group) && is_known(crd->kind)) {
            claims[count] = (claim){crd, count};
            count++;
        }
    qsort(claims, count, sizeof *claims, compare_claims);
    const ct_summary *owner = NULL;
    for (size_t i = 0; i < count; i++) {
        const ct_summary *crd = claims[i].crd;
        if (!owner || compare_kinds(owner, crd) != 0)
            owner = crd;
        if (owner == crd)
            continue;
        ct_finding *finding = h->report_set(
            run, crd->place, crd->name,
            h->format(run, "%s has the kind %s, as %s does", crd->name, crd->kind, owner->name));
        h->detail(finding, "the other is at %s:%u; the server serves only the one created first",
                  owner->place.file, owner->place.line);
        h->alternative(finding, "the objects and clients of the CRD that changes",
                       "give one of them another kind or another group");
    }
}
