/* What the server charges for a call when it runs. cel/call_cost.h has what it estimates. */
#ifndef CT_CEL_RUNTIME_PRICE_H
#define CT_CEL_RUNTIME_PRICE_H

#include "cel/runtime/run.h"

uint64_t ct_cel_running_cost(const ct_cel_args *args, ct_cel_value result);

#endif
