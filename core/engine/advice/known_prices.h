/* Repositories hold the same CRD many times, in releases, bundles and charts. What its offers are
 * worth is worked out for one copy, and kept here for the others. Threads share it. */
#ifndef CT_ENGINE_ADVICE_KNOWN_PRICES_H
#define CT_ENGINE_ADVICE_KNOWN_PRICES_H

#include "engine/pass/doc.h"

/* What has come of trying one offer. */
typedef struct ct_outcome {
    ct_price price;
    bool fits, loosens;    /* of an offer of `fit` */
    size_t trial_rewrites; /* of the document, afterwards */
} ct_outcome;

typedef CT_VEC(ct_outcome) ct_outcomes;
typedef struct ct_known_prices ct_known_prices;

ct_known_prices *ct_known_prices_new(void);
void ct_known_prices_free(ct_known_prices *known);

/* A hash of all that the outcomes for one CRD depend on. */
uint64_t ct_known_prices_key(const ct_doc *doc, const ct_crd *crd, const ct_proposals *proposals);
/* NULL if there are none yet. They last until `known` is freed. */
const ct_outcomes *ct_known_prices_get(ct_known_prices *known, uint64_t key);
/* It keeps a copy. */
void ct_known_prices_put(ct_known_prices *known, uint64_t key, ct_outcomes outcomes);

#endif
