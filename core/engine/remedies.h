/* Makes good on the commands that rules offer. Each is tried as a checked plan, and then either
 * written out, with what it saves, or withdrawn. */
#ifndef CT_ENGINE_REMEDIES_H
#define CT_ENGINE_REMEDIES_H

#include "engine/command_line.h"
#include "engine/doc.h"
#include "lint/dispatch.h"

/* For the findings about one CRD. */
void ct_remedies_price(ct_doc *doc, const ct_crd *crd, const ct_proposals *proposals);
/* What `fit` would make of a CRD, with the goal of the offer, to which it adds loosening if that is
 * needed. False if the CRD cannot fit. */
bool ct_remedies_try_fit(ct_doc *doc, const ct_crd *crd, ct_offer *offer, ct_price *price);
/* Whether `fit --allow loosen` can be priced: what only the configuration's `fit` protects from
 * loosening is not at hand. */
bool ct_remedies_may_loosen(const ct_settings *settings);
/* The command line, but for its offer, that edits one file. */
ct_command_line ct_remedies_line_for(ct_arena *arena, const ct_input *input);
/* At the end of a document: writes out the commands that are left in its findings. */
void ct_remedies_write(ct_doc *doc);
/* The remedy that offers `fit`, or NULL. */
ct_remedy *ct_fit_remedy(const ct_finding *finding);
/* Writes out the finding's commands, each as `line` with its own offer. */
void ct_remedies_spell(ct_arena *arena, const ct_options *options, ct_finding *finding,
                       ct_command_line line);

#endif
