/* `check` of one document. What a rule reports there is a draft. It becomes a finding once its
 * commands are priced, and if it holds in the light of what the rule could not see. */
#ifndef CT_ENGINE_COMMANDS_CHECK_DOCUMENT_H
#define CT_ENGINE_COMMANDS_CHECK_DOCUMENT_H

#include "engine/advice/advisor.h"
#include "engine/advice/known_prices.h"
#include "engine/commands/differing_copies.h"
#include "engine/objects/webhooks.h"
#include "engine/pass/doc.h"

typedef struct ct_checking {
    const ct_advisor *advisor;
    ct_table in_v1; /* see legacy_choice.h */
    ct_webhook_sources *webhooks;
    ct_seen_names *names;
    ct_known_prices *prices;
} ct_checking;

/* A visitor, whose data is a ct_checking. Its items are those of ct_note_custom_kind(). */
void ct_check_document(ct_doc *doc, const void *data);

#endif
