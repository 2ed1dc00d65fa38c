/* For `diff`: goes through the objects of both sides, and finds which of them stand for CRDs. */
#ifndef CT_ENGINE_COMMANDS_DIFF_PAIRS_H
#define CT_ENGINE_COMMANDS_DIFF_PAIRS_H

#include "engine/commands/sides.h"

/* Gives the result its changes, in the order of the inputs, and a row for each CRD of either side.
 * Returns the limits that single CRDs newly reach. `history` is as for a pass. */
ct_findings ct_diff_pairs(ct_result *result, ct_sides *sides, const ct_table *history);

#endif
