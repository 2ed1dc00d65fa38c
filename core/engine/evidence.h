/* Reads what is known of a cluster from files: the kinds in use, and the versions once stored. */
#ifndef CT_ENGINE_EVIDENCE_H
#define CT_ENGINE_EVIDENCE_H

#include "crd/usage.h"
#include "engine/inputs.h"

/* `usage` or `history` (see ct_safeguards) may be NULL.
 * False if some path could not be read: deciding without them would not be safe. */
bool ct_evidence_read(const ct_options *options, ct_result *result, const ct_strvec *paths,
                      ct_usage *usage, ct_table *history);
/* The history that stands among the command's own inputs. */
void ct_evidence_read_history(ct_result *result, const ct_inputs *inputs, ct_table *history);
void ct_evidence_warn_of_blind_spots(ct_result *result, const ct_usage *usage);

#endif
