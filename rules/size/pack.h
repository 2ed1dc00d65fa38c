/* The `size` pack: the limits that an install can run into, and what fills an API server's memory.
 * Nothing here keeps state; all memory is the host's. */
#ifndef CT_RULES_SIZE_PACK_H
#define CT_RULES_SIZE_PACK_H

#include "common.h"

extern const ct_rule ct_size_apply_limit, ct_size_etcd_limit, ct_size_helm_limit, ct_size_olm_limit,
    ct_size_cel_cost, ct_size_budget, ct_size_growth, ct_size_huge_schema, ct_size_deep_schema,
    ct_size_repeated_subtree, ct_size_crd_count, ct_size_memory;

/* ---- limit.c: a size, and the limit that it must stay within ---- */

typedef struct ct_limited_size {
    int64_t bytes, limit;
    int64_t doc_bytes; /* the part of `bytes` that is documentation, where that is known */
} ct_limited_size;

/* The options of every rule that warns before its limit is reached. */
extern const ct_option ct_limit_options[];

static inline bool ct_limit_is_exceeded(ct_limited_size size) {
    return size.bytes > size.limit;
}

/* Whether the size is over the limit, or past the rule's `warn-at`. */
bool ct_limit_is_near(const ct_host *h, ct_run *run, ct_limited_size size);
/* "is too big for", or "is nearly too big for". */
const char *ct_limit_verdict(ct_limited_size size);
/* "485,005 bytes, 185% of the 262,144 allowed". */
const char *ct_limit_text(const ct_host *h, ct_run *run, ct_limited_size size);
/* Reports that the CRD is too big for `what`; only a warning while it is within the limit. */
ct_finding *ct_limit_report(const ct_host *h, ct_run *run, const ct_crd *crd, ct_limited_size size,
                            const char *what);
/* The same for a chart or a bundle, whose size is an estimate. */
ct_finding *ct_limit_report_package(const ct_host *h, ct_run *run, const ct_package *package,
                                    ct_limited_size size, const char *what);
/* Adds the remedies that lose something: `fit`, which loosens if removing documentation is not
 * enough. `limit` is the CT_LIMIT_* to fit, or 0 for all that count. */
void ct_limit_offer_fit(const ct_host *h, ct_run *run, ct_finding *f, ct_limited_size size,
                        unsigned limit, const ct_crd *crd);
/* The same for a chart or a bundle. */
void ct_limit_offer_package_fit(const ct_host *h, ct_run *run, ct_finding *f, ct_limited_size size,
                                unsigned limit);

/* A CEL cost in a message. One that rests on an unknown size is not worth its 18 digits. */
static inline const char *ct_cel_figure(const ct_host *h, ct_run *run, uint64_t cost) {
    return cost > INT64_MAX / 64 ? "unlimited" : h->number(run, (int64_t)cost);
}

/* ---- field.c: fields as `strip --loosen` and `strip --collapse` see them ---- */

/* What a remedy gives up, in the words that the host has for the same commands. */
#define CT_LOOSENING_LOSS "some validation"
#define CT_COLLAPSE_LOSS "some validation, defaults and merging"

/* How many candidates a rule tries, since a try may price the CEL rules above the field again. */
enum { CT_FIELD_TRIES = 100 };

/* The root of the schema with the most nodes, the preferred version's among equals; or NULL. */
const ct_schema *ct_schema_largest(const ct_host *h, const ct_crd *crd);
/* Whether the node is a field that is worth suggesting. */
bool ct_field_is_candidate(const ct_schema *schema);

/* One of the two ways to give up a field's validation, for the fields of one CRD. */
typedef struct ct_field_edit {
    const ct_host *h;
    ct_run *run;
    const struct ct_loosener **looseners; /* of each version, once needed; NULL to collapse */
} ct_field_edit;

ct_field_edit ct_field_loosening(const ct_host *h, ct_run *run, const ct_crd *crd);
ct_field_edit ct_field_collapsing(const ct_host *h, ct_run *run);
/* The nodes that the edit of the field takes from `version`, which need not have such a field. */
int64_t ct_field_nodes_freed(const ct_field_edit *edit, const ct_schema *field,
                             const ct_version *version);
/* Whether a flag can name each field, and every version that has it allows the edit. */
bool ct_fields_allow(const ct_field_edit *edit, const ct_schema *const *fields, size_t count);
/* Proposes the edit of such fields in every version, and gives the words for ct_host.fix. */
const char *ct_fields_propose(const ct_field_edit *edit, const ct_schema *const *fields,
                              size_t count);
/* After a command that loosens the fields: offers collapsing them, if that is allowed. */
void ct_fields_advise_collapse(const ct_host *h, ct_run *run, ct_finding *f,
                               const ct_schema *const *fields, size_t count);
/* What is true of a field after the edit, as a clause. */
const char *ct_field_edit_loss(const ct_field_edit *edit);

#endif
