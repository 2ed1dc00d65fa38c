#include "pack.h"

#include <stdlib.h>

enum { MOST_FINDINGS = 20 }; /* of one rule, on one CRD */

static bool starts_number(ct_str text) {
    return text.len && *text.ptr >= '0' && *text.ptr <= '9';
}

/* Without its leading zeros, so that the longer of two numbers is the larger. */
static ct_str take_number(ct_str *text) {
    while (ct_str_starts(*text, "0"))
        *text = ct_str_from(*text, 1);
    ct_str digits = {text->ptr, 0};
    for (; starts_number(*text); digits.len++)
        *text = ct_str_from(*text, 1);
    return digits;
}

/* A name with a suffix is a prerelease or a variant, so it comes before the name without. */
static int rank_of_rest(ct_str rest) {
    if (ct_str_starts(rest, "alpha"))
        return -3;
    if (ct_str_starts(rest, "beta"))
        return -2;
    if (ct_str_starts(rest, "preview"))
        return -1;
    return rest.len ? (unsigned char)*rest.ptr : UINT8_MAX + 1;
}

int ct_version_compare_age(ct_str a, ct_str b) {
    int order = 0;
    while (!order && (a.len || b.len)) {
        if (starts_number(a) && starts_number(b)) {
            ct_str x = take_number(&a), y = take_number(&b);
            order = x.len != y.len ? CT_ORDER(x.len, y.len) : memcmp(x.ptr, y.ptr, x.len);
            continue;
        }
        order = CT_ORDER(rank_of_rest(a), rank_of_rest(b));
        a = ct_str_from(a, a.len > 0);
        b = ct_str_from(b, b.len > 0);
    }
    return order;
}

/* Kubernetes puts the names that it understands before all others, even the empty one. */
static bool is_ranked_by_kubernetes(const ct_host *h, ct_str name) {
    return h->compare_versions(name, CT_STR("")) < 0;
}

static int compare_preference(const ct_host *h, ct_str a, ct_str b) {
    if (is_ranked_by_kubernetes(h, a) || is_ranked_by_kubernetes(h, b))
        return h->compare_versions(a, b);
    return ct_version_compare_age(b, a);
}

static int compare_usefulness(const void *left, const void *right) {
    const ct_sorted_version *a = left, *b = right;
    if (a->version->served != b->version->served)
        return a->version->served ? -1 : 1;
    int order = compare_preference(a->h, a->version->name, b->version->name);
    return order ? order : CT_ORDER(a->order, b->order);
}

ct_sorted_version *ct_versions_sort(const ct_host *h, ct_run *run, const ct_crd *crd,
                                    size_t *count) {
    *count = 0;
    for (const ct_version *version = crd->versions; version; version = version->next)
        ++*count;
    ct_sorted_version *sorted = h->alloc(run, (*count + 1) * sizeof *sorted), *next = sorted;
    for (const ct_version *version = crd->versions; version; version = version->next, next++)
        *next = (ct_sorted_version){h, version, (size_t)(next - sorted)};
    qsort(sorted, *count, sizeof *sorted, compare_usefulness);
    return sorted;
}

const ct_version *ct_versions_current(const ct_host *h, const ct_crd *crd) {
    const ct_version *best = NULL;
    for (const ct_version *version = crd->versions; version; version = version->next)
        if (version->served && !version->deprecated &&
            (!best || compare_preference(h, version->name, best->name) < 0))
            best = version;
    return best;
}

bool ct_version_can_drop(const ct_host *h, ct_run *run, const ct_version *version) {
    return !version->stored && !version->storage && h->version_argument(run, version);
}

const char *ct_version_drop_flag(const ct_host *h, ct_run *run, const ct_version *version) {
    return h->format(run, "--drop-version %s", h->version_argument(run, version));
}

static int *findings_so_far(const ct_host *h, ct_run *run) {
    return h->state(run, sizeof(int));
}

bool ct_versions_reported_enough(const ct_host *h, ct_run *run) {
    return *findings_so_far(h, run) >= MOST_FINDINGS;
}

ct_finding *ct_version_report(const ct_host *h, ct_run *run, const ct_version *version,
                              const char *predicate) {
    /* Generators sort keys, which puts the name far below the start of the entry. */
    const ct_node *name = h->get(version->node, CT_STR("name"));
    return ct_version_report_at(h, run, version, name ? name : version->node, predicate);
}

ct_finding *ct_version_report_at(const ct_host *h, ct_run *run, const ct_version *version,
                                 const ct_node *node, const char *predicate) {
    ct_finding *f = h->report(run, node,
                              h->format(run, "%.*s of %.*s %s", CT_FMT(version->name),
                                        CT_FMT(version->crd->name), predicate));
    h->set_version(f, version);
    if (++*findings_so_far(h, run) == MOST_FINDINGS)
        h->detail(f, "no more of this CRD's versions are listed");
    return f;
}

void ct_version_describe(const ct_host *h, ct_run *run, ct_finding *f, const ct_version *version) {
    const ct_schema *schema = version->schema;
    if (schema && !version->crd->shared_schema)
        h->detail(f, "its schema has %s in %s bytes", ct_counted(h, run, schema->nodes, "node"),
                  h->number(run, h->json_bytes(schema->node)));
}

void ct_version_propose_drop(const ct_host *h, ct_run *run, const ct_version *version) {
    if (ct_version_can_drop(h, run, version))
        h->remove(run, version->node, CT_BEHAVIOUR, 0);
}

void ct_version_report_drop(const ct_host *h, ct_run *run, const ct_version *version,
                            const ct_version *successor, const char *predicate) {
    ct_version_propose_drop(h, run, version);
    if (ct_versions_reported_enough(h, run))
        return;
    ct_finding *f = ct_version_report(h, run, version, predicate);
    ct_version_describe(h, run, f, version);
    if (version->served && !version->deprecated)
        h->advise(f, "mark %.*s `deprecated: true`, which warns its clients to move to %.*s",
                  CT_FMT(version->name), CT_FMT(successor->name));
    else if (version->served)
        h->advise(f, "move its clients and manifests to %.*s", CT_FMT(successor->name));
    if (ct_version_can_drop(h, run, version)) {
        h->detail(f, "before an upgrade drops it, see that no cluster has it in "
                     "status.storedVersions or in objects' managedFields");
        h->fix(f, "strip %s", ct_version_drop_flag(h, run, version));
    } else if (version->storage) {
        h->alternative(f, h->format(run, "any field that %.*s lacks", CT_FMT(successor->name)),
                       "make %.*s the storage version and migrate the stored objects; a later "
                       "release can then drop %.*s",
                       CT_FMT(successor->name), CT_FMT(version->name));
    } else if (version->stored) {
        h->alternative(f, "any object that the migration misses",
                       "migrate the objects stored as %.*s, and only then take it out of "
                       "status.storedVersions; then it can be dropped",
                       CT_FMT(version->name));
    }
}
