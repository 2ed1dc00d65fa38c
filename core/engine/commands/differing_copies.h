/* Notes the CRDs whose copies differ in more than documentation. */
#ifndef CT_ENGINE_COMMANDS_DIFFERING_COPIES_H
#define CT_ENGINE_COMMANDS_DIFFERING_COPIES_H

#include "engine/pass/doc.h"

/* The names of the CRDs that a pass has met so far. Its threads share them. */
typedef struct ct_seen_names ct_seen_names;

ct_seen_names *ct_seen_names_new(ct_arena *arena);
/* For a visitor. Most CRDs have no copy, so the first of a name gets no fingerprint, unless `seen`
 * is NULL. */
void ct_take_fingerprints(ct_doc *doc, ct_seen_names *seen);
/* After the pass. It reads again the files in which a copy lacks its fingerprint, and is done with
 * `seen`. */
void ct_differing_copies_report(const ct_pass *pass, ct_seen_names *seen, ct_result *result);

#endif
