/* Reads what is known of a cluster from files: the kinds in use, and the versions once stored. */
#ifndef CT_CLI_EVIDENCE_H
#define CT_CLI_EVIDENCE_H

#include "cli/inputs.h"
#include "crd/usage.h"

/* Reads the paths that `flag` was given. `usage` or `history` (see ct_safeguards) may be NULL.
 * False if some could not be read: deciding without them would not be safe. */
bool ct_evidence_read(ct_session *session, ct_flag_id flag, ct_usage *usage, ct_table *history);
/* The history that stands among the command's own inputs. */
void ct_evidence_read_history(ct_session *session, const ct_inputs *inputs, ct_table *history);
void ct_evidence_warn_of_blind_spots(ct_session *session, const ct_usage *usage);

#endif
