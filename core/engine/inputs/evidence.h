/* Reads the files under --used-by, and what they refer to, for the kinds and fields in use. */
#ifndef CT_ENGINE_INPUTS_EVIDENCE_H
#define CT_ENGINE_INPUTS_EVIDENCE_H

#include "engine/inputs/evidence_file.h"
#include "usage/blind_spots.h"

/* The usage keeps only the blind spots that the user has not accepted. `history` is as in
 * ct_pass, and may be NULL. False, having recorded a problem, if one of the paths themselves
 * cannot be read. */
bool ct_evidence_read(const ct_options *options, ct_result *result, const ct_strvec *paths,
                      ct_usage *usage, ct_table *history);
/* The same, for a caller that sets more of the reader. */
bool ct_evidence_read_with(const ct_options *options, const ct_strvec *paths,
                           ct_evidence_reader reader);

/* Adds the blind spots that leave the question open to the record of what is unseen. */
void ct_evidence_record_unseen(ct_result *result, ct_usage *usage, ct_use_question question);
/* The same for each of the result's CRDs whose `use_is_unseen`. Gives the name of the only one, or
 * their number, as in "3 CRDs". */
const char *ct_evidence_record_for_crds(ct_result *result, ct_usage *usage, ct_use_detail detail);

#endif
