/* What `select` says of the CRDs that it leaves out, and of those that metrics do not count. */
#ifndef CT_ENGINE_COMMANDS_SELECT_AUDIT_H
#define CT_ENGINE_COMMANDS_SELECT_AUDIT_H

#include "engine/result.h"
#include "usage/usage.h"

/* The CRDs of which no copy is kept, each once. */
ct_crd_results ct_select_unused(ct_arena *arena, const ct_result *result);
/* After the pass, for a list of unused CRDs: keeps every API group of an operator that the evidence
 * installs, and what a controller's role watches, unless metrics count the objects. */
void ct_select_spare_operators(ct_result *result, const ct_usage *usage);
/* After that. */
void ct_select_audit(const ct_options *options, ct_result *result, const ct_usage *usage);

#endif
