/* The `versions` pack: versions that cost more than they give, and those that must stay. The rules
 * share the code that proposes and reports a dropped version. Nothing here keeps state; all memory
 * is the host's. */
#ifndef CT_RULES_VERSIONS_PACK_H
#define CT_RULES_VERSIONS_PACK_H

#include "common.h"

extern const ct_rule ct_versions_stored, ct_versions_lossy, ct_versions_conversion,
    ct_versions_unserved, ct_versions_duplicate, ct_versions_deprecated, ct_versions_superseded,
    ct_versions_too_many, ct_versions_helm_uninstall;

/* A version, and the host for comparing its name, since qsort passes no context. */
typedef struct ct_sorted_version {
    const ct_host *h;
    const ct_version *version;
    size_t order; /* in the CRD, for names that repeat */
} ct_sorted_version;

/* Below 0 if `a` is the older name: v1alpha1, v1beta1, v1api20210101, v1, v2alpha1, v10. */
int ct_version_compare_age(ct_str a, ct_str b);
/* The CRD's versions, the most useful first: served ones, then as Kubernetes prefers them. Among
 * names that it only sorts by alphabet, the newest comes first. */
ct_sorted_version *ct_versions_sort(const ct_host *h, ct_run *run, const ct_crd *crd,
                                    size_t *count);
/* The most useful version that is served and not deprecated, or NULL. */
const ct_version *ct_versions_current(const ct_host *h, const ct_crd *crd);

/* For each version, in the CRD's order: the most useful other one with the same schema but for
 * documentation, if that is more useful than the version itself; or NULL. */
const ct_version **ct_versions_originals(const ct_host *h, ct_run *run, const ct_crd *crd);

/* Whether --drop-version can name the version, and no objects are known to be stored in it. */
bool ct_version_can_drop(const ct_host *h, ct_run *run, const ct_version *version);
/* "--drop-version CRD:NAME", quoted for a shell. */
const char *ct_version_drop_flag(const ct_host *h, ct_run *run, const ct_version *version);

/* Whether the rule has reported as many of this CRD's versions as anyone would read. The host
 * prices each finding on the whole CRD, so this also keeps thousands of versions from being
 * quadratic. Edits are proposed all the same. */
bool ct_versions_reported_enough(const ct_host *h, ct_run *run);
/* Reports "VERSION of CRD `predicate`". */
ct_finding *ct_version_report(const ct_host *h, ct_run *run, const ct_version *version,
                              const char *predicate);
/* The same at a node within the version. */
ct_finding *ct_version_report_at(const ct_host *h, ct_run *run, const ct_version *version,
                                 const ct_node *node, const char *predicate);
/* Proposes to drop the version, if it can be dropped. */
void ct_version_propose_drop(const ct_host *h, ct_run *run, const ct_version *version);
/* Reports a version with the edit, the figures and the remedies for leaving it in favour of
 * `successor`. A version gets one finding, from the first of these rules that applies to it:
 * unserved, deprecated, duplicate, superseded. That holds whichever of them are on, so that turning
 * one off never brings up a finding of another. */
void ct_version_report_drop(const ct_host *h, ct_run *run, const ct_version *version,
                            const ct_version *successor, const char *predicate);
/* Adds the line that gives the size of the version's schema. */
void ct_version_describe(const ct_host *h, ct_run *run, ct_finding *f, const ct_version *version);

#endif
