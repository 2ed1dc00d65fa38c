/* Whether a CRD has a conversion webhook once it is installed. Its manifest alone does not tell,
 * since builds and installers add one. */
#ifndef CT_ENGINE_OBJECTS_WEBHOOKS_H
#define CT_ENGINE_OBJECTS_WEBHOOKS_H

#include "engine/objects/kustomizations.h"
#include "engine/pass/doc.h"
#include "manifest/tokens.h"

/* It is never changed once it is made. */
typedef struct ct_webhook_sources {
    ct_overlays overlays;
    ct_texts patches; /* those among the inputs that add a webhook, whoever applies them */
    ct_texts copies;  /* the start of each CRD among the inputs that has a webhook */
    ct_texts of_olm;  /* each ClusterServiceVersion, from its `conversionCRDs` on */
    bool has_packed_kustomization; /* in an archive, where it is not read */
} ct_webhook_sources;

/* Before the pass. */
const ct_webhook_sources *ct_webhooks_survey(const ct_options *options, ct_result *result,
                                             ct_inputs *inputs);
/* Sets the CRD's `webhook`. */
void ct_webhooks_find(const ct_webhook_sources *sources, const ct_doc *doc, const ct_crd *crd);

#endif
