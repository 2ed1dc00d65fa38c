/* Reads what is known of a cluster from files: the kinds in use, and the versions once stored. */
#ifndef CT_ENGINE_EVIDENCE_H
#define CT_ENGINE_EVIDENCE_H

#include "crd/usage.h"
#include "engine/inputs.h"

/* `usage` or `history` (see ct_safeguards) may be NULL.
 * False if some path could not be read: deciding without them would not be safe. */
bool ct_evidence_read(const ct_options *options, ct_result *result, const ct_strvec *paths,
                      ct_usage *usage, ct_table *history);

/* One path of --saved, and the names of its CRDs. */
typedef struct ct_saved_file {
    const char *path;
    ct_table names;
} ct_saved_file;

typedef CT_VEC(ct_saved_file) ct_saved_files;

/* Adds --saved to the history. False, having recorded a problem, if a file cannot be read, or if
 * they hold no CRD. */
bool ct_evidence_read_saved(const ct_options *options, ct_result *result, ct_table *history,
                            ct_saved_files *files);
/* After the pass: warns of each file that holds none of the result's CRDs. */
void ct_evidence_warn_of_unmatched_saved(ct_result *result, const ct_saved_files *files);
/* The history that stands among the command's own inputs. */
void ct_evidence_read_history(ct_result *result, const ct_inputs *inputs, ct_table *history);
void ct_evidence_warn_of_blind_spots(ct_result *result, const ct_usage *usage);

#endif
