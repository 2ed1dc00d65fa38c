/* Puts what keeps a chart's size from being told into the record of what is unseen. */
#ifndef CT_ENGINE_INPUTS_CHART_GAPS_H
#define CT_ENGINE_INPUTS_CHART_GAPS_H

#include "engine/inputs/inputs.h"

/* Sets of ct_gap_kind. */
enum {
    CT_GAPS_UNLOADABLE = 1 << CT_GAP_UNLOADABLE,
    CT_GAPS_UNBOUNDED = CT_GAPS_UNLOADABLE | 1 << CT_GAP_DEPENDENCY | 1 << CT_GAP_UNBOUNDED,
    CT_GAPS_BOUNDED = 1 << CT_GAP_ACTION | 1 << CT_GAP_COPIES,
    CT_GAPS_UNTRACED = 1 << CT_GAP_UNTRACED
};

/* Whether the package has a gap of these kinds that the user has not accepted. */
bool ct_chart_gaps_are_open(const ct_options *options, const ct_input_package *package,
                            unsigned kinds);
/* The `question` stands between "cannot tell" and "Helm's release Secret". */
void ct_chart_gaps_record(ct_result *result, const ct_input_package *package, unsigned kinds,
                          const char *question);
/* The kinds on which it depends whether the package, as it is, is within Helm's limit. */
unsigned ct_chart_gaps_that_matter(const ct_package *size);
/* Whether the estimate may be off by so much that it would mislead as a figure. */
bool ct_chart_size_is_rough(const ct_package *size);

#endif
