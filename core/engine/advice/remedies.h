/* Makes good on the commands that rules offer. Each is tried as a checked plan, and then either
 * written out, with what it saves, or withdrawn. */
#ifndef CT_ENGINE_ADVICE_REMEDIES_H
#define CT_ENGINE_ADVICE_REMEDIES_H

#include "engine/advice/advisor.h"
#include "engine/advice/known_prices.h"
#include "lint/dispatch.h"

/* For the findings about one CRD. */
void ct_remedies_price(const ct_advisor *advisor, ct_known_prices *known, ct_doc *doc,
                       const ct_crd *crd, const ct_proposals *proposals);
/* What `fit` would make of a CRD, with the goal of the offer, to which it adds loosening if that is
 * needed. False if the CRD cannot fit. */
bool ct_remedies_try_fit(const ct_advisor *advisor, ct_doc *doc, const ct_crd *crd, ct_offer *offer,
                         ct_price *price);
/* The remedy that offers `fit` for a goal, or NULL. */
ct_remedy *ct_fit_remedy(const ct_finding *finding);
ct_target ct_input_target(ct_arena *arena, const ct_input *input);
/* Turns each offer of the finding into a command for the target. */
void ct_remedies_aim(const ct_advisor *advisor, ct_arena *arena, ct_finding *finding,
                     const ct_target *target);

#endif
