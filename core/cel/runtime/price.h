/* What the server charges for a call when it runs. cel/call_cost.h has what it estimates. */
#ifndef CT_CEL_RUNTIME_PRICE_H
#define CT_CEL_RUNTIME_PRICE_H

#include "cel/runtime/run.h"

uint64_t ct_cel_running_cost(ct_cel_run *run, ct_cel_pricing pricing, const ct_cel_value *at,
                             size_t count, const ct_cel_value *result);
/* What a named format costs for each ten characters that it validates. */
uint64_t ct_cel_format_cost(ct_cel_value format);

#endif
