/* Whether a CRD has a conversion webhook once it is installed. Its manifest alone does not tell,
 * since builds and installers add one. */
#ifndef CT_ENGINE_OBJECTS_WEBHOOKS_H
#define CT_ENGINE_OBJECTS_WEBHOOKS_H

#include "engine/inputs/kustomizations.h"
#include "engine/pass/doc.h"
#include "manifest/tokens.h"

#include <pthread.h>

/* What the text of the inputs shows of webhooks. */
typedef struct ct_webhook_signs {
    ct_arena arena;
    ct_texts patches; /* those that add a webhook, whoever applies them */
    ct_texts copies;  /* the start of each CRD that has a webhook */
    ct_texts of_olm;  /* each ClusterServiceVersion, from its `conversionCRDs` on */
} ct_webhook_signs;

/* The signs take another reading of all inputs, and few runs need them. So the first thread that
 * does gathers them, under the lock. Nothing else changes once this is open. */
typedef struct ct_webhook_sources {
    const ct_inputs *inputs;
    const ct_overlays *overlays;
    pthread_mutex_t lock;
    bool has_signs;
    ct_webhook_signs signs;
} ct_webhook_sources;

/* Before the pass. The inputs must last until it is closed. */
ct_webhook_sources *ct_webhooks_open(const ct_options *options, ct_result *result,
                                     ct_inputs *inputs);
void ct_webhooks_close(ct_webhook_sources *sources); /* takes NULL */
/* Sets the CRD's `webhook`. Any thread may call it. */
void ct_webhooks_find(ct_webhook_sources *sources, const ct_doc *doc, const ct_crd *crd);

#endif
